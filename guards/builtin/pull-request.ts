import type { Effect, Run } from '../effects/model.ts';
import { hasOption, matchesCommandTable, toolWords } from './support/commands.ts';
import { parsePush } from './support/git.ts';
import { defineGuard } from './support/guard.ts';

const OPENERS = [
  'gh pr create|new !-h !--web',
  'glab mr create|new|for !-h !--web',
  'hub pull-request',
  'tea pr|pull|pulls create|c',
  'az repos pr create',
  'aws codecommit create-pull-request',
  'gt submit|ss',
];

const OPENS = 'opens a pull request';

function postsToApi(run: Run): boolean {
  if (!/^(gh|glab|hub|curl|invoke-(restmethod|webrequest))$/.test(run.program)) return false;
  if (run.args.includes('graphql'))
    return run.args.some((arg) => /\b(createPullRequest|mergeRequestCreate)\s*\(/.test(arg));
  if (!run.args.some((arg) => /^\S+\/(pulls|merge_requests|pullrequests)\/?$/.test(arg))) return false;
  if (hasOption(run, '-X|--method|--request|-method=get')) return false;
  const body = run.program === 'curl' ? '-d|--data*|--json' : '-f|-F|--field|--raw-field|--input';
  return hasOption(run, body) || hasOption(run, '-X|--method|--request|-method=post') || run.args.includes('-XPOST');
}

function runOpens(run: Run): boolean {
  const byPush = parsePush(run)?.values('-o', '--push-option').includes('merge_request.create');
  // `-w` is `--web`, which only opens a form for the person to submit.
  return byPush || (matchesCommandTable(run, OPENERS) && !run.args.includes('-w')) || postsToApi(run);
}

function toolOpens(name: string): boolean {
  return /(^|_)(create|open)_(draft_)?(pull_?request|merge_request|pr|mr)(_with_copilot)?$|(pull|merge)_requests?_create$/.test(
    toolWords(name),
  );
}

export function opensPullRequest(effects: readonly Effect[]): boolean {
  return effects.some((effect) =>
    effect.kind === 'run' ? runOpens(effect) : effect.kind === 'mcp' && toolOpens(effect.name),
  );
}

export default defineGuard({
  id: 'pull-request',
  standard: 'ask',
  rank: 240,
  area: (effect) => effect.kind === 'run' && /^(?:gh pr|glab mr)$/.test(`${effect.program} ${effect.args[0]}`),
  advice: 'A person decides when work is proposed for review.',
  run: (run) => runOpens(run) && OPENS,
  mcp: ({ name }) => toolOpens(name) && OPENS,
});
