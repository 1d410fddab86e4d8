import type { Run } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { ofKind } from './support/areas.ts';
import { hasOption, printsFromElsewhere } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';
import { isSecretVariable } from './support/secret-names.ts';

const SEARCHES = /^(e?grep|fgrep|rg|findstr|find|select-string|where-object)$/;

/** Options that show more than the lines that match. */
const WIDENS_SEARCH = '-v|--invert-match|/v|-notmatch|-A|-B|-C|-context';
const LINES_OF_CONTEXT = /^-\w?\d/;

/** Any parameter of `Where-Object` but those that keep what matches. */
const OTHER_COMPARISON = /^-(?!property|value|[ci]?(like|match|eq|in$))/i;

/** The patterns of a search, or none where it may show lines that they do not match. */
function searchPatterns(filter: Run): string[] {
  const { program, args } = filter;
  if (!SEARCHES.test(program) || hasOption(filter, WIDENS_SEARCH) || args.some((arg) => LINES_OF_CONTEXT.test(arg)))
    return [];
  const { operands } = parseOptions(args);
  if (program !== 'where-object') return operands.filter((operand) => operand[0] !== '/');
  const comparesNothing = /^\w*$/.test(args.join(' '));
  return comparesNothing || args.some((arg) => OTHER_COMPARISON.test(arg)) ? [] : operands.slice(-1);
}

/** A search for names that are spelled out and are not those of credentials, such as `grep ^NODE_`. */
function picksHarmlessNames(filter: Run): boolean {
  const globs = searchPatterns(filter)
    .flatMap((pattern) => pattern.split(/\\?\||[\s,]/))
    .map((word) => word.replace(/[\^()=$\uFFFC]/g, '').replace(/\.?\*/g, '*'));
  return globs.length > 0 && globs.every((glob) => /^\*?\w\w[\w*]*$/.test(glob) && !isSecretVariable(`*${glob}*`));
}

function keepsOnlyNames({ program, args }: Run): boolean {
  const text = args.join(' ');
  if (program === 'cut') return /^(-d ?= -f ?1|-f ?1 -d ?=)$/.test(text);
  if (program === 'awk') return /^-F ?= \{ ?print \$1 ?\}$/.test(text);
  if (program === 'sed') return /^s\/=\.\*\$?\/\/$/.test(text);
  return /^(select|foreach)-object$/.test(program) && /^(-\w+ )?(name|key)$/i.test(text);
}

function isNarrowed(run: Run | undefined): boolean {
  for (let next = run?.pipedTo; next; next = next.pipedTo) {
    if (picksHarmlessNames(next) || keepsOnlyNames(next)) return true;
    if (!/^(sort|sort-object|uniq|out-string)$/.test(next.program)) return false;
  }
  return false;
}

const showsContainerEnv = (arg: string): boolean => arg.includes('.Config.Env');

/** The environment of a server, a container, the service manager or other processes. */
function printsOthers(run: Run): boolean {
  const { program, args, output } = run;
  if (/^(env|printenv|set|export)$/.test(program))
    return args.length === 0 && printsFromElsewhere(run) && !isNarrowed(run) && !isNarrowed(run.by);
  if (output !== 'transcript') return false;
  if (program === 'wmic') return /^environment$/i.test(args[0] ?? '') && !args.some((arg) => /^where$/i.test(arg));
  if (program === 'npm') return /^run(-script)? env$/.test(args.join(' ')) && !isNarrowed(run);
  if (program === 'docker')
    return args.includes('inspect') && args[0] !== 'image' && args.some(showsContainerEnv) && !isNarrowed(run);
  if (program === 'ps') return /^[auxwf]*e[auxwf]*$/.test(args[0] ?? '');
  return /^(systemctl|tmux)$/.test(program) && args.at(-1) === 'show-environment' && !isNarrowed(run);
}

const DUMPS = 'dumps the whole environment, with any keys in it';

export default defineGuard({
  id: 'env-dump',
  standard: 'deny',
  rank: 90,
  area: ofKind('variable'),
  advice: 'Print the one variable that you need, such as `printenv PATH` or `$env:PATH`.',
  variable: ({ name, to, by }) => name === '*' && to !== 'program' && !isNarrowed(by) && DUMPS,
  run: (run) => printsOthers(run) && DUMPS,
  read: ({ path, to }) => to !== 'program' && /^\/proc\/[^/]+\/environ$/.test(path) && DUMPS,
});
