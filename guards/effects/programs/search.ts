import type { Call } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { derive, join, listing, literal, someItemFrom, type Value } from '../values.ts';

const GREP =
  '-e= -f= -m= -A= -B= -C= --regexp= --file= --max-count= --context= --after-context= --before-context= --include= --exclude= --exclude-dir= --recursive --quiet --silent --count --files-with-matches --files-without-match --only-matching';
const RIPGREP = `${GREP} -g= -t= -T= -j= -M= -E= -r= -d= --glob= --iglob= --type= --type-not= --type-add= --replace= --max-depth= --max-columns= --sort= --color= --files`;

/** A pattern such as `^[A-Z_]+=`, which with `-o` prints only the names of `NAME=value` lines. */
const MATCHES_NAMES = /^\^(\[\^=\]|\[[\w-]+\]|\\w|\w|[*+]|\\\+)+(=|\(\?==\))?$/;

/** A sed script such as `s/=.+/=hidden/`, which leaves only the names of `NAME=value` lines. */
const MASKS_VALUES = /^s(.)(=\.[*+]\$?\1[^&\\]*|[^=]*(\[\^=\][^=]*)?(\)=|=\\?\))\.[*+]\$?\1\\1[^&\\]*)$/;

/** `*.{md,txt}` is two globs. */
function withoutBraces(glob: string): string[] {
  const [, start, endings] = /^([^{]*)\{([\w,]+)\}$/.exec(glob) ?? [];
  return endings?.split(',').map((ending) => start + ending) ?? [glob];
}

export function grep(call: Call): Value {
  const walks = /^(rg|ag|ack)$/.test(call.run.program);
  const options = call.options(walks ? RIPGREP : `${GREP} -d= -D=`);
  const patternIsOperand = !options.has('-e', '-f', '--regexp', '--file', '--files');
  const paths = options.operands.slice(patternIsOperand ? 1 : 0);
  const recursive = walks ? paths.length > 0 || !call.stdin : options.has('-r', '-R', '--recursive');
  if (recursive && paths.length === 0) paths.push('.');
  const globs = [
    ...options
      .values('--include', '-g', '--glob', '--iglob')
      .filter((glob) => glob[0] !== '!')
      .flatMap(withoutBraces),
    ...options.values('-t', '--type').map((type) => `*.${type === 'markdown' ? 'md' : type}`),
  ];
  call.scope.trace.spend(paths.length * globs.length);
  const narrowed = recursive ? paths.flatMap((path) => globs.map((glob) => `${path}/**/${glob}`)) : [];
  const content = join([
    call.input(paths, recursive && globs.length === 0),
    ...narrowed.map((glob) => call.read(glob)),
  ]);

  if (options.has('-l', '--files', '--files-with-matches', '--files-without-match') || (!walks && options.has('-L'))) {
    return listing(narrowed.length > 0 ? narrowed : paths.map((path) => (recursive ? `${path}/**/${UNKNOWN}` : path)));
  }
  const pattern = options.value('-e', '--regexp') ?? options.operands[0] ?? '';
  const namesOnly = options.has('-o', '--only-matching') && MATCHES_NAMES.test(pattern.slice(0, 100));
  if (namesOnly || options.has('-q', '-c', '--quiet', '--silent', '--count')) return literal(UNKNOWN);
  return Object.assign(someItemFrom(content, options.has('-v', '--invert-match')), { text: UNKNOWN });
}

/** The text that a sed script takes out and puts in. */
function sedChanges(script: string): { removed: string; added: string } {
  const plain = (text: string): string => text.replaceAll('\\n', '\n').replace(/\\(.)/g, '$1');
  const removed: string[] = [];
  const added: string[] = [];
  const substitution = /(?<![a-z])s([/|#@,:!~])((?:\\.|(?!\1)[^\\\n]){0,2000})\1((?:\\[^]|(?!\1)[^\\]){0,2000})\1/g;
  const rest = script.replace(substitution, (_, __, pattern: string, replacement: string) => {
    removed.push(plain(pattern));
    added.push(plain(replacement));
    return '';
  });
  for (const [, text] of rest.matchAll(/(?:^|[\d$/]) ?[aic](?:\\\n?| )(.+)/gm)) added.push(plain(text!));
  return { removed: removed.join('\n'), added: added.join('\n') };
}

/** Records an edit in place by `sed -i` or `perl -pi`. */
export function editInPlace(call: Call, script: string, paths: readonly string[]): Value {
  const { added, removed } = sedChanges(script);
  for (const path of paths) call.write(path, 'edit', literal(added), { removed });
  return literal('');
}

export function sed(call: Call): Value {
  const options = call.options('-e= -f= -l= -i? --expression= --file= --in-place');
  // BSD sed takes the suffix of `-i` as the next argument.
  const operands = options.operands.filter(
    (operand, at) => at > 0 || !options.has('-i') || !/^(\.\w+)?$/.test(operand),
  );
  const scripts = options.values('-e', '--expression');
  if (scripts.length === 0 && !options.has('-f', '--file')) scripts.push(operands.shift() ?? '');
  const script = scripts.join('\n');
  if (options.has('-i', '--in-place')) return editInPlace(call, script, operands);
  const content = call.input(operands);
  if (content.items && /^(\/[^/]*\/d;?\s*)+$/.test(script)) return someItemFrom(content, true);
  const inserted = [...script.matchAll(/(?:^|[\d$/;])\s?r (\S+)$/gm)].map(([, path]) => call.read(path!));
  return derive(MASKS_VALUES.test(script.slice(0, 200)) ? inserted : [content, ...inserted]);
}

export function awk(call: Call): Value {
  const options = call.options('-F= -v= -f= -i= --field-separator= --assign= --file=');
  const [script = '', ...rest] = options.has('-f', '--file') ? ['', ...options.operands] : options.operands;
  const paths = rest.filter((operand) => !/^\w+=/.test(operand));
  if (options.value('-i') === 'inplace') return editInPlace(call, '', paths);
  const shown = [...script.matchAll(/\bsystem\("([^"]*)"\)/g)].map(([, command]) =>
    call.shell('bash', literal(command!), {}, { decides: false }),
  );
  if (script.includes('print')) {
    for (const [, path] of script.matchAll(/\bgetline\b[\w ]{0,40}< ?"([^"]+)"/g)) shown.push(call.read(path!));
    for (const [, name] of script.matchAll(/\bENVIRON\[(?:"(\w+)")?/g)) shown.push(call.variable(name ?? '*'));
  }
  for (const [, arrows, path] of script.matchAll(/\bprintf?\b[^;{}>]{0,200}(>>?) ?"([^"]+)"/g))
    call.write(path!, arrows === '>' ? 'replace' : 'append');
  const content = call.input(paths);
  if (content.items && /^(!\/[^/]*\/|\$[01] ?![=~][^{]*)$/.test(script)) return someItemFrom(content, true);
  const namesOnly =
    options.value('-F') === '=' && /\{ ?print \$1(,? ?"[^"]*")? ?\}$/.test(script) && !/\$[02-9(N]/.test(script);
  return derive(namesOnly || /^END ?\{ ?print NR ?\}$/.test(script) ? shown : [content, ...shown]);
}
