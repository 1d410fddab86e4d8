// The parity gate in CI. It installs nothing: Node runs the repo's own copy of Valox.
import { asList, readCiFile } from '../core/repo/ci-gate.ts';
import { WIRED, type CiHost, type Output, type RepoView } from '../core/repo/outputs.ts';

const GITHUB_WORKFLOW = `# Fails when the agents' files differ from the pinned rules.
# Valox wrote it. Tune it as you like, so long as the check still runs.
name: Valox

on:
  push:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  parity:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: node ${WIRED.cli} check
`;

function gitlabJob(repo: RepoView): string {
  // A job's stage must be one that the file declares. The default is `test`.
  const stages = asList(readCiFile(repo.read(WIRED.gitlabCi)).stages).filter((stage) => stage !== '.pre');
  const stage = stages.length === 0 || stages.includes('test') ? 'test' : JSON.stringify(stages[0]);
  return `valox-parity:
  stage: ${stage}
  image: node:22
  needs: []
  before_script: []
  after_script: []
  script:
    - node ${WIRED.cli} check`;
}

export function renderCi(host: CiHost, repo: RepoView): Output[] {
  if (host === 'github') return [{ kind: 'file', path: WIRED.workflow, content: GITHUB_WORKFLOW }];
  return host === 'gitlab' ? [{ kind: 'block', path: WIRED.gitlabCi, comment: 'hash', content: gitlabJob(repo) }] : [];
}
