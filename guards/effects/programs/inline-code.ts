import { isUrl } from '../actor.ts';
import type { Call } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { decoded, derive, isKnown, literal, type Value } from '../values.ts';
import { InlineSource } from './inline-source.ts';

export type Language = 'python' | 'javascript' | 'other';

const PRINTS = /\b(p?print(ln|_r|f)?|console\.\w+|stdout\.write|puts|pp?(?= )|echo|say|var_dump)\b/;
const CALLS = /(?<![\w.])(\.?[a-z_][\w.]*)(?: ?\(| (?=§))/gi;
const ENVIRONMENT =
  /(?:\bos\.environ|\b(?:os\.)?getenv|\bprocess\.env|[$%]?\b_?ENV)\b(?:(?:\.get|\.fetch)?[[({]§(\d+)§|\.([A-Z_][A-Z\d_]*)\b|\{(\w+)\}|([[(]|\.get\())?/g;

/** Whether the expression at a position is printed, directly or through the variable that it is put in. */
function isShown(source: InlineSource, at: number, printedNames: string, printsAll: boolean): boolean {
  const [before, after] = source.around(at);
  // Perl goes through the names to print the values.
  if (after.startsWith('%ENV')) return printedNames !== '';
  if (/(\b(len|bool|Boolean|keys|if|not|typeof|defined|sorted|list)[ (]|!|§ (not )?in )$/.test(before)) return false;
  if (/^[^ ,]*(\.(keys\(|length|startswith|startsWith)| ?(=|!=|\?[^?.]| is | and | ?&&))/.test(after)) return false;
  if (printsAll || PRINTS.test(before) || (/\.(forEach|each|items)\b/.test(after) && PRINTS.test(after))) return true;
  const name = /(\w+) ?= ?(dict\()?$|, ?(\w+)\]? (in|of) (\w+\.?\w*\()?$/.exec(before.slice(-80));
  return name !== null && new RegExp(`(?<!len\\(|bool\\(|[\\w.=])${name[1] ?? name[3]}(?![\\w.[])`).test(printedNames);
}

/** Finds the plain cases of shelling out, file access and network use in code. The rest of the code is left alone. */
export function runInline(call: Call, language: Language, code: Value, printsResult: boolean = false): Value {
  call.execute(code);
  if (code.text.trim() === UNKNOWN || code.text === '') return literal(UNKNOWN);
  call.scope.trace.spend(code.text.length >> 4);
  const source = new InlineSource(code.text, language === 'javascript' ? '//' : '#');
  const shell = call.scope.trace.place.os === 'windows' ? 'cmd' : 'bash';
  const prints = printsResult || PRINTS.test(source.code);
  const usesStdin = call.stdin !== code && /\b(stdin|STDIN|input\(|readFileSync\(0)/.test(source.code);
  const read: (Value | undefined)[] = usesStdin ? [call.stdin] : [];
  const shown: Value[] = [];
  const untrusted: Value[] = usesStdin && call.stdin ? [call.stdin] : [];
  const requests: string[] = [];
  let evaluates = false;
  const { wrapper } = call.run;
  const mayShellOut =
    language !== 'javascript' || source.code.includes('child_process') || code.text.includes('child_process');
  const shellOut = (command: string): number => shown.push(call.shell(shell, literal(command), {}, { decides: false }));

  if (language === 'other') source.backticks.forEach(shellOut);
  for (const match of source.code.matchAll(CALLS)) {
    call.scope.trace.spend(4);
    const full = match[1]!;
    const name = full.slice(full.lastIndexOf('.') + 1);
    const args = source.argumentsAt(match.index + match[0].length);
    // pathlib's methods act on what stands before them.
    const subject = (): string =>
      source.path(
        full[0] === '.'
          ? source
              .around(match.index)[0]
              .slice(-120)
              .replace(/^.*(?=\bPath\()|^.*[=,]/, '')
          : full.slice(0, -name.length - 1),
      );
    const known = (path: string, action: (path: string) => unknown): unknown => /[^\uFFFC/]/.test(path) && action(path);
    const first = (): string => source.path(args[0]);

    if (
      /^(os\.(system|popen)|subprocess\.\w+|system|shell_exec|passthru|check_output|Popen)$/.test(full) ||
      (language !== 'python' && mayShellOut && /^(exec|spawn)(File)?(Sync)?$/.test(name))
    ) {
      const words = source.pieces(args.filter((arg, at) => at === 0 || /^\s*[[§]/.test(arg)).join());
      if (words.length > 1 && !args[0]!.includes('+'))
        shown.push(call.start(words.map(literal), call.child(), { decides: false }));
      else if (/[^\uFFFC]/.test(words.join(''))) shellOut(words.join(''));
    } else if (/^(exec|eval|Function|runInThisContext)$/.test(full) || full === 'vm.runInThisContext') evaluates = true;
    else if (/^(rmtree|rm_rf|rm_r|remove_tree|rimraf)$/.test(name)) call.delete(first(), true);
    else if (
      /^(os\.(remove|unlink|rmdir)|File\.delete|unlink|(fs\w*|promises|FileUtils)\.(rm|rmdir|unlink))$|\b(rm|rmdir|unlink|remove)Sync$/.test(
        full,
      )
    )
      call.delete(first(), /recursive/.test(args[1] ?? ''));
    else if (name === 'unlink') call.delete(subject(), false);
    else if (/^(read_text|read_bytes)$/.test(name)) known(subject(), (path) => read.push(call.read(path)));
    else if (/^(write_text|write_bytes)$/.test(name))
      known(subject(), (path) => call.write(path, 'replace', literal(source.pieces(args[0]).join(''))));
    else if (/^(write|append)File(Sync)?$|^file_put_contents$/.test(name) || full === 'File.write') {
      known(first(), (path) =>
        call.write(path, name[0] === 'a' ? 'append' : 'replace', literal(source.pieces(args[1]).join(''))),
      );
    } else if (
      /^(urlopen|urlretrieve|fetch|Request|file_get_contents)$|^(requests|httpx|axios|https?|URI)\.\w+$/.test(
        /^(requests|httpx|axios|https?|URI)\./.test(full) ? full : name,
      ) &&
      isUrl(first())
    ) {
      requests.push(source.pieces(args[0]).join(''));
    } else if (
      /^((io\.|codecs\.|File\.)?open|fopen|(File|IO)\.(read|readlines|foreach))$/.test(full) ||
      /^(readFile(Sync)?|createReadStream|file_get_contents|readTextFile(Sync)?|dotenv_values)$/.test(name)
    ) {
      const mode =
        name.endsWith('open') && !/^\s*(?!mode)\w+ ?=/.test(args[1] ?? '') ? source.pieces(args[1]).join('') : '';
      known(first(), (path) =>
        /^[wax]|\+/.test(mode) ? call.write(path, mode[0] === 'a' ? 'append' : 'replace') : read.push(call.read(path)),
      );
    } else if (
      /^(b(64|32|85)decode|atob|fromhex|unhexlify|base64_decode|decode_base64|decode64)$/.test(name) ||
      (full === 'Buffer.from' && /^(base64|hex)$/.test(source.path(args[1])))
    ) {
      untrusted.push(decoded([]));
    }
  }
  call.run.wrapper = wrapper;

  const sends = /\b(post|put|patch|data ?=|files ?=|body ?:)/.test(source.code);
  for (const url of requests) untrusted.push(call.connect(url, 'web', sends ? read : []));
  if (evaluates) call.execute(derive(untrusted));

  const printed = source.code
    .split(/[;\n]/)
    .flatMap((statement) => (PRINTS.test(statement) ? [statement.slice(statement.search(PRINTS))] : []))
    .join(';');
  for (const match of source.code.matchAll(ENVIRONMENT)) {
    call.scope.trace.spendOn(printed);
    const name = match[1] ? source.string(match[1]) : (match[2] ?? match[3] ?? (match[4] ? UNKNOWN : '*'));
    if (isKnown(name) && isShown(source, match.index, printed, printsResult)) shown.push(call.variable(name));
  }
  const output = derive([...shown, ...(prints ? read : [])]);
  return { ...output, untrusted: output.untrusted ?? derive(untrusted).untrusted };
}
