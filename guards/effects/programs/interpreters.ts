import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { parseOptions } from '../options.ts';
import { decoded, derive, join, literal, type Value } from '../values.ts';
import { type Language, runInline } from './inline-code.ts';
import { editInPlace } from './search.ts';

/** A script named by a path or a URL. */
const load = (call: Call, script: string): Value => (isUrl(script) ? call.connect(script, 'web') : call.read(script));

/** Runs a file that this same call wrote. */
export function runFile(call: Call, path: string): Value | void {
  const code = call.read(path);
  const shebang = /^#!.*/.exec(code.text)?.[0];
  if (/\.ps1$/i.test(path)) return call.shell('powershell', code);
  if (/\.(bat|cmd)$/i.test(path)) return call.shell('cmd', code);
  if (shebang ? /\b(ba|z|da)?sh\b/.test(shebang) : /(\.sh|\/[^./]+)$/.test(path))
    return call.shell('bash', code, { positional: call.words });
  return runInline(call, shebang?.includes('python') ? 'python' : 'javascript', code);
}

function shell(call: Call): Value | void {
  const args = call.args.map((arg) => (/^\+[a-z]+$/i.test(arg) ? `-${/o$/i.test(arg) ? 'O' : 'f'}` : arg));
  const options = parseOptions(args, '-o= -O= --rcfile= --init-file= --command= --version --help', true);
  if (options.has('-n', '--version', '--help')) return;
  const [first, ...rest] = call.last(options.operands.length);
  const settings = {
    errexit: options.has('-e'),
    nounset: options.has('-u'),
    pipefail: options.values('-o').includes('pipefail'),
    dialect: (['zsh', 'fish'] as const).find((name) => name === call.run.program),
  };
  const named = options.value('--command');
  if (named) return call.shell('bash', call.valueOf(named), settings);
  if (options.has('-c')) {
    const variables = Object.assign(Object.create(call.scope.variables), { 0: rest[0] });
    return first && call.shell('bash', first, { ...settings, variables, positional: rest.slice(1) });
  }
  if (first && first.text !== '-' && !options.has('-s')) {
    const script = call.read(first.text);
    const output = call.shell('bash', script, { ...settings, positional: rest });
    return options.has('-x', '-v') ? derive([script, output]) : output;
  }
  return call.stdin && call.shell('bash', call.stdin, settings, { decides: call.io.decides });
}

function powershell(call: Call): Value | void {
  const { args, words } = call;
  const fromStdin = (): Value | void =>
    call.stdin && call.shell('powershell', call.stdin, {}, { decides: call.io.decides });
  const command = (at: number): Value | void => {
    if (args[at] === '-' || at >= args.length) return fromStdin();
    return words[at]!.block ? words[at] : call.shell('powershell', join(words.slice(at), ' '));
  };
  const file = (path: string = '-'): Value | void =>
    path === '-' ? fromStdin() : call.shell('powershell', call.read(path));
  for (let at = 0; at < args.length; at++) {
    const name = /^(?:--?|\/|[\u2013-\u2015])([a-z]+)$/i.exec(args[at]!)?.[1]!.toLowerCase();
    if (!name) return /\.ps1$/i.test(args[at]!) ? file(args[at]) : command(at);
    if ('command'.startsWith(name) || name === 'cwa') return command(at + 1);
    if ('file'.startsWith(name)) return file(args[at + 1]);
    if ('encodedcommand'.startsWith(name) || name === 'ec') {
      call.execute(decoded([words[at + 1]]));
      const text = Buffer.from(args[at + 1] ?? '', 'base64').toString('utf16le');
      return call.shell('powershell', literal(/^[\t\n\r -~]+$/.test(text) ? text : UNKNOWN));
    }
    if (/^(ex|ep$|w|v|inp|if$|o|conf|psc|set|cus)/.test(name)) at++;
  }
  return fromStdin();
}

function cmd(call: Call): Value | void {
  const at = call.args.findIndex((arg) => /^\/\/?[ckr]/i.test(arg));
  if (at < 0) return call.stdin && call.shell('cmd', call.stdin, {}, { decides: false });
  const attached = call.args[at]!.replace(/^\/+./, '');
  const words = [...(attached ? [literal(attached)] : []), ...call.words.slice(at + 1)];
  // cmd drops the quotes around the start of its line, unless they hold the path of a program.
  const startsLine = (index: number): boolean => index === 0 && /^[\w.@-]+( |\/\w\b)/.test(words[0]!.text);
  const quoted = words.map((word, index) =>
    words.length > 1 && /\s/.test(word.text) && !startsLine(index) ? derive([word], `"${word.text}"`) : word,
  );
  return call.shell('cmd', join(quoted, ' '));
}

/** An interpreter that takes code after one of `inline`, in a script file, or on standard input. */
const language =
  (name: Language, spec: string, ...inline: string[]): Handler =>
  (call) => {
    const options = call.options(spec, true);
    if (options.has('--version', '--help', '--check', '--test', '-V')) return;
    const code = options.values(...inline).map((text) => call.valueOf(text));
    if (code.length === 0) {
      if (options.afterDashes && call.run.program === 'php') return runInline(call, name, call.read('-'));
      const [script = '-'] = options.operands.filter((operand, at) => at > 0 || !/^(run|eval)$/.test(operand));
      if (options.operands[0] === 'eval') return runInline(call, name, call.valueOf(script));
      const path =
        options.operands[0] === 'run' ? options.operands.slice(1).find((operand) => !/^-./.test(operand)) : script;
      return runInline(call, name, load(call, path ?? '-'));
    }
    const loops = name === 'other' && options.has('-n', '-p');
    if (loops && options.has('-i')) return editInPlace(call, join(code, '\n').text, options.operands);
    const output = runInline(
      call,
      name,
      join(code, '\n'),
      name === 'javascript' && options.has('-p', '-pe', '--print'),
    );
    return loops ? derive([output, call.input(options.operands)]) : output;
  };

function python(call: Call): Value | void {
  // Options end at `-m`: the rest belongs to the module.
  for (let at = 0; call.args[at]?.startsWith('-') && !/^-\w*c$|^-$/.test(call.args[at]!); at++) {
    if (/^-[WX]$/.test(call.args[at]!)) at++;
    const attached = /^-[BEIOSsu]*m(.*)/.exec(call.args[at] ?? '')?.[1];
    if (attached === undefined) continue;
    const words = [...(attached ? [literal(attached)] : []), ...call.words.slice(at + 1)];
    return call.start(words);
  }
  return language('python', '-c= -W= -X=', '-c')(call);
}

/** A `.phar` is a packaged tool: `php composer.phar` is a run of `composer`. */
function php(call: Call): Value | void {
  const { operands } = call.options('-r= -d= -S=', true);
  const tool = /([\w-]+)\.phar$/.exec(operands[0] ?? '')?.[1];
  if (!tool) return language('other', '-r= -d= -S=', '-r')(call);
  call.execute(call.read(operands[0]!));
  return call.start([literal(tool), ...call.last(operands.length - 1)]);
}

export const interpreter = table<Handler>(() => ({
  'bash sh zsh dash ksh ash fish csh tcsh git-bash': shell,
  'powershell pwsh powershell_ise': powershell,
  cmd,
  python,
  'json.tool': (call) => derive([call.input(call.options('--indent=').operands.slice(0, 1))]),
  'node nodejs tsx ts-node deno bun': (call) => {
    if (call.run.program === 'bun' && call.args[0] === 'x') return call.start(call.words.slice(1));
    return language(
      'javascript',
      '-e= -p= -pe= -r= --eval= --print= --require= --import= --loader= --input-type= --env-file=',
      '-e',
      '-p',
      '-pe',
      '--eval',
      '--print',
    )(call);
  },
  java: (call) => {
    const jar = call.options('-jar=', true).value('-jar');
    if (jar) call.execute(call.read(jar));
  },
  'perl ruby': language('other', '-e= -E= -I= -M? -r= -i? -F?', '-e', '-E'),
  php,
  'lua rscript osascript julia groovy': language('other', '-e=', '-e'),
}));
