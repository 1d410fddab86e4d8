// A search of an env file that can show only settings which are no credentials.
import type { Read, Run } from '../../effects/model.ts';
import { parseOptions, parseParameters, parseSwitches } from '../../effects/options.ts';
import { baseName } from '../../effects/paths.ts';
import { hasOption } from './commands.ts';
import type { Scene } from './guard.ts';
import { holdsKey } from './literal-keys.ts';
import { isSecretVariable } from './secret-names.ts';

/** A name that is not spelled to its end could be the start of any other, so it has to be a usual one. */
const USUAL_SETTING =
  /(^|_)(PORT|HOST(NAME)?|ENV|ENVIRONMENT|DEBUG|LEVEL|REGION|TZ|TIMEZONE|LOCALE|VERSION|MODE|NAME|TIMEOUT|(BASE|API|APP|SITE)_URL)$/i;

const SED_PRINTS = /^(?:\/([^/]+)\/p|s(.)([^/|#]+)\2(?:\\1)?\2p)$/;
const AWK_PRINTS = /^(?:\/([^/]+)\/|\$1 ?== ?"(\w+)") ?(\{ ?print( \$\d)?;?( exit;?)? ?\})?$/;

/** What a filter looks for; nothing where it may show lines that do not match. */
function patterns(filter: Run): string[] {
  const { program, args } = filter;
  if (/^(e?grep|fgrep|rg)$/.test(program)) {
    const options = parseOptions(args, '-e= -m= --regexp= --max-count=');
    const widens = options.given.some(({ name }) =>
      /^-([vABCfz\d]|-(invert|.*context|file$|passthru|null-data))/.test(name),
    );
    const given = options.values('-e', '--regexp');
    return widens ? [] : given.length > 0 ? given : options.operands.slice(0, 1);
  }
  if (program === 'findstr' || program === 'find') {
    const options = parseSwitches(args);
    const given = options.values('/c');
    return options.has('/v', '/g') ? [] : given.length > 0 ? given : (options.operands[0]?.split(' ') ?? []);
  }
  if (program === 'select-string') {
    const options = parseParameters(args, '-Pattern= -Path= -LiteralPath= -Context= -NotMatch');
    return options.has('-Context', '-NotMatch')
      ? []
      : ((options.value('-Pattern') ?? options.operands[0])?.split(',') ?? []);
  }
  if (program === 'where-object') return args.length === 1 ? [args[0]!.slice(1).replace(/=\*$/, '=')] : [];
  const script = parseOptions(args, '-F=').operands[0] ?? '';
  if (program === 'sed')
    return hasOption(filter, '-n')
      ? (SED_PRINTS.exec(script)
          ?.filter((_, at) => at % 2 === 1)
          .filter(Boolean) ?? [])
      : [];
  const [, pattern, name] = (program === 'awk' && AWK_PRINTS.exec(script)) || [];
  return pattern ? [pattern] : name ? [`^${name}=`] : [];
}

/** The names in `^PORT=`, `^(A|B)=` or `A\|B`, each with its `=` where it has one. Undefined for any other pattern. */
function settingNames(pattern: string): string[] | undefined {
  const plain = pattern
    .replace(/\\s\*|\\b|\((export )\)\?|export |\\?\(?\.\*\\?\)?\$?$|\\K/g, '')
    .replace(/[\\^]/g, '');
  const [, group, end = ''] = /^\(([\w|]+)\)(=?)$/.exec(plain) ?? [];
  const names = group ? group.split('|').map((name) => name + end) : plain.split('|');
  return names.every((name) => /^\w{2,}=?$/.test(name)) ? names : undefined;
}

function isHarmless(name: string): boolean {
  const bare = name.replace('=', '');
  return (
    !isSecretVariable(bare) &&
    !/^(KEY|PASS|PWD|UR[LI])$|SALT|PRIVATE|CERT|SIGN/i.test(bare) &&
    (name.endsWith('=') || USUAL_SETTING.test(name))
  );
}

export function showsHarmlessSettings({ path, by }: Read, { disk }: Scene): boolean {
  if (!by || !/(^|\.)env\b/i.test(baseName(path))) return false;
  const filter = /^(cat|type|get-content)$/.test(by.program) ? by.pipedTo : by;
  const searched = filter ? patterns(filter).map(settingNames) : [];
  if (searched.length === 0 || !searched.every((names) => names?.every(isHarmless))) return false;
  // Where the file can be read, the lines that would be shown have the last word.
  const wanted = searched.flat().map((name) => name!.toLowerCase());
  const isAnchored = patterns(filter!).every((pattern) => pattern.startsWith('^') && !/\|[^^]*[^)=]$/.test(pattern));
  const matches = (line: string): boolean =>
    wanted.some((name) =>
      isAnchored
        ? line
            .toLowerCase()
            .replace(/^export /, '')
            .startsWith(name)
        : line.toLowerCase().includes(name),
    );
  const isSecret = (line: string): boolean =>
    isSecretVariable(/(\w+)\s*=/.exec(line)?.[1] ?? '') || holdsKey(line) || /:\/\/[^/\s]*:[^/\s]*@/.test(line);
  return !disk?.readText(path)?.split('\n').filter(matches).some(isSecret);
}
