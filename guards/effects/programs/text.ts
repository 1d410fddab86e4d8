import { type Call, type Handler, table } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { parseOptions } from '../options.ts';
import { decoded, derive, join, literal, type Value } from '../values.ts';
import { writesOutputs } from './files.ts';
import { awk, grep, sed } from './search.ts';

function unescape(text: string): string {
  const named: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };
  return text.replace(/\\(x[\da-f]{2}|0?[0-7]{3}|[ntr\\])/gi, (whole, code: string) => {
    if (code.length === 1) return named[code] ?? whole;
    return String.fromCharCode(code[0] === 'x' ? parseInt(code.slice(1), 16) : parseInt(code, 8));
  });
}

/** Text that spells letters as escapes is encoded, whatever it says. */
function printed(words: readonly Value[], text: string): Value {
  const hides = words.some((word) => /(\\(x[4-7][\da-f]|0?1[0-7]{2})){2}/i.test(word.text));
  return hides ? { ...decoded(words), text: `${text}\n${UNKNOWN}` } : derive(words, text);
}

function echo({ args, words }: Call): Value {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = args.slice(0, start < 0 ? undefined : start).join('');
  const shown = join(start < 0 ? [] : words.slice(start), ' ');
  return printed(
    [shown],
    (flags.includes('e') ? unescape(shown.text) : shown.text) + (flags.includes('n') ? '' : '\n'),
  );
}

function printf(call: Call): Value {
  const options = call.options('-v=', true);
  const [format = '', ...rest] = options.operands;
  const template = unescape(format);
  let text = '';
  let used = 0;
  do {
    call.scope.trace.spendOn(template);
    text += template.replace(/%[-+ #\d.]{0,12}([a-z%])/gi, (_, kind: string) => {
      if (kind === '%') return '%';
      const arg = rest[used++] ?? '';
      return kind === 'b' ? unescape(arg) : arg;
    });
  } while (used > 0 && used < rest.length);
  const output = printed(call.words, text);
  const name = options.value('-v');
  if (name) call.scope.variables[name] = output;
  return name ? literal('') : output;
}

/** A program that prints its files, or its input, in some changed form. `outputs` names its options for an output file. */
const filter =
  (spec: string = '', ...outputs: string[]): Handler =>
  (call) => {
    const options = call.options(spec);
    const content = call.input(options.operands);
    const output = Object.assign(derive([content]), { items: content.items });
    const target = options.value(...outputs);
    if (!target || target === '-') return output;
    call.write(target, 'replace', output);
    return literal('');
  };

function base64(call: Call): Value {
  const options = call.options('-w= --wrap= -b= -o= --output= --input= --decode');
  const content = call.input([...options.operands, ...options.values('--input')]);
  const output =
    options.has('-d', '-D', '--decode') || call.run.program === 'uudecode' ? decoded([content]) : derive([content]);
  const target = options.value('-o', '--output');
  if (target) call.write(target, 'replace', output);
  return target ? literal('') : output;
}

function openssl(call: Call): Value {
  const options = call.options('-in= -out= -key= -keyout= -connect= -pubout -noout -text -decrypt -pubin');
  const [command = ''] = call.args;
  const address = options.value('-connect');
  if (address) return call.connect(address, 'socket', [call.stdin]);
  const content = call.input(options.values('-in'));
  const showsKey =
    /^(rsa|ec|pkey|pkcs8|pkcs12)$/.test(command) &&
    !options.has('-pubout') &&
    (options.has('-text') || !options.has('-noout'));
  let output = showsKey ? derive([content]) : literal(UNKNOWN);
  if (/^(enc|base64|aes-.*)$/.test(command)) output = call.args.includes('-d') ? decoded([content]) : derive([content]);
  for (const path of options.values('-out', '-keyout')) call.write(path, 'replace', output);
  return options.has('-out') ? literal('') : output;
}

function jq(call: Call): Value {
  const args: string[] = [];
  const shown: Value[] = [];
  for (let at = 0; at < call.args.length; at++) {
    const arg = call.args[at]!;
    if (!/^--(arg|argjson|slurpfile|rawfile)$/.test(arg)) args.push(arg);
    else {
      const value = call.words[(at += 2)] ?? literal('');
      shown.push(arg.endsWith('file') ? call.read(value.text) : value);
    }
  }
  const options = parseOptions(args, '-f= --from-file= --indent= -o= -p= -L= --inplace --in-place --null-input');
  const operands = options.operands.filter((operand, at) => at > 0 || !/^(e|eval|eval-all)$/.test(operand));
  const [query = '', ...paths] = options.has('-f', '--from-file') ? ['', ...operands] : operands;
  if (options.has('-i', '--inplace', '--in-place')) {
    for (const path of paths) call.write(path, 'edit');
    return literal('');
  }
  const environment = /^\s*(?:env|\$ENV)(?:\.(\w+))?\s*$/.exec(query);
  if (environment) return call.variable(environment[1] ?? '*');
  const content = options.has('-n', '--null-input') ? undefined : call.input(paths);
  return /(^|\|)\s?(keys|keys_unsorted|length|empty|type)(\[\])?$/.test(query)
    ? literal(UNKNOWN)
    : derive([content, ...shown]);
}

function compare(call: Call): Value {
  const options = call.options('-U= -C= -I= -x= -X= -W= -L= --label= --exclude= --brief --recursive');
  const content = call.input(options.operands, options.has('-r', '--recursive'));
  return derive(options.has('-q', '--brief') ? [] : [content]);
}

function sqlite(call: Call): Value {
  const [database, ...commands] = call.options('-cmd= -init= -separator=').operands;
  const script = [...commands, call.stdin?.text].join('\n');
  for (const [, path] of script.matchAll(/^\.(?:backup|save|output|once) +['"]?([^\s'"|-][^\s'"]*)/gm))
    call.write(path!, 'replace');
  return derive([call.input(database ? [database] : [])]);
}

export const textProgram = table<Handler>(() => ({
  echo,
  printf,
  cat: (call) => call.input(call.options().operands),
  'head tail': filter('-n= -c= -s= --lines= --bytes= --pid= --sleep-interval='),
  'less more most view zcat zless bzcat xzcat tac expand unexpand fmt pr col colrm dos2unix comm look ansi2txt':
    filter(),
  // An option's value may be taken for a file here, which is harmless.
  'nl fold strings column paste join hexdump hd od': filter('-d='),
  'gpg age sops': (call) =>
    call.options().has('-d', '--decrypt') ? filter('-o= --output= -i=', '-o', '--output')(call) : writesOutputs(call),
  'bat batcat pygmentize highlight glow': filter('-l= -r= --language= --line-range= --style= --theme='),
  'sort shuf iconv': (call) =>
    filter(
      `-o= --output= -k= -t= -S= -T= ${{ iconv: '-f=', shuf: '-n= -i=' }[call.run.program] ?? ''}`,
      '-o',
      '--output',
    )(call),
  uniq: filter('-f= -s= -w='),
  tr: ({ args, stdin }) =>
    /n-z/i.test(args[1] ?? '') ? decoded([stdin]) : { ...derive([stdin]), items: stdin?.items },
  envsubst: (call) => {
    const names = [...(call.stdin?.text ?? '').matchAll(/\$\{?(\w+)/g)];
    return derive([call.stdin, ...names.map(([, name]) => call.variable(name!))]);
  },
  rev: (call) => decoded([call.input(call.options().operands)]),
  cut: (call) => {
    const options = call.options('-d= -f= -c= -b= --delimiter= --fields= --characters=');
    const content = call.input(options.operands);
    // The names in `NAME=value` lines give nothing away.
    const namesOnly = options.value('-d', '--delimiter') === '=' && options.value('-f', '--fields') === '1';
    return derive(namesOnly ? [] : [content]);
  },
  xxd: (call) => {
    const [from, to] = call.options('-l= -s= -c= -g= -o= -ps -plain').operands;
    const content = call.input(from ? [from] : []);
    const output = call.args.some((arg) => arg.startsWith('-r')) ? decoded([content]) : derive([content]);
    if (to) call.write(to, 'replace', output);
    return to ? literal('') : output;
  },
  'base64 base32 basenc uudecode': base64,
  openssl,
  'jq yq gojq': jq,
  'diff sdiff colordiff diff3 delta': compare,
  'wc cmp file cksum sum md5 md5sum shasum sha1sum sha256sum sha512sum b2sum': (call) => {
    call.input(call.options('-a=').operands);
    return literal(UNKNOWN);
  },
  'grep egrep fgrep zgrep rg ag ack ugrep': grep,
  'sed gsed': sed,
  'awk gawk mawk nawk': awk,
  tee: (call) => {
    const options = call.options('--append');
    for (const path of options.operands) {
      if (!/^\/dev\/fd\/\d\d/.test(path))
        call.write(path, options.has('-a', '--append') ? 'append' : 'replace', call.stdin);
    }
    return call.stdin;
  },
  printenv: (call) => {
    const names = call.options().operands;
    return join(
      (names.length > 0 ? names : ['*']).map((name) => call.variable(name)),
      '\n',
    );
  },
  sqlite3: sqlite,
}));
