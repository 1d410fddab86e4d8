// Which CI a repo uses, where no setting says.
import { warning, type Finding } from '../../core/findings.ts';
import type { Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type CiHost, type RepoView } from '../../core/repo/outputs.ts';
import { tryGit } from '../../host/git/run.ts';

const OTHER_CI = [
  'Jenkinsfile',
  '.circleci/config.yml',
  'azure-pipelines.yml',
  'bitbucket-pipelines.yml',
  '.woodpecker.yml',
  '.drone.yml',
];

/** The repo's files come first, then what was chosen before: a remote is one clone's, and must not move everyone's gate. */
export function detectCiHost(root: string, own: RepoView, last: Manifest): CiHost {
  const hasGithub = own.list('.github/workflows').length > 0;
  if (hasGithub !== (own.read(WIRED.gitlabCi) !== undefined)) return hasGithub ? 'github' : 'gitlab';
  if (last.ci) return last.ci;
  const remote = tryGit(root, ['config', 'remote.origin.url']) ?? '';
  const server = /^(?:\w+:\/\/)?(?:[^@/]*@)?([^:/]+)[:/]/.exec(remote)?.[1] ?? '';
  if (/gitlab/i.test(server)) return 'gitlab';
  if (hasGithub || /github/i.test(server)) return 'github';
  return /bitbucket|azure|visualstudio/i.test(server) || OTHER_CI.some((path) => own.read(path)) ? 'none' : 'github';
}

export function noGateFinding(): Finding {
  return warning(
    'no-ci-gate',
    'This repo seems to use neither GitHub Actions nor GitLab CI, so no CI job was written.',
    {
      fix: `Add \`node ${WIRED.cli} check\` to its CI, or choose one with \`valox install --ci github\` or \`--ci gitlab\`.`,
    },
  );
}
