import { isUrl } from '../actor.ts';
import type { Call } from '../call.ts';
import { UNKNOWN, type Write } from '../model.ts';
import { decoded, derive, isKnown, literal, type Value } from '../values.ts';
import { transfer } from './files.ts';
import { printedVariables, PRINTS } from './inline-environment.ts';
import { InlineSource } from './inline-source.ts';

export type Language = 'python' | 'javascript' | 'other';

const CALLS = /(?<![\w.])(\.?[a-z_][\w.]*)(?: ?\(| (?=§|my |decode_))/gi;
const DECODES =
  /\b(b(64|32|85)decode|atob|fromhex|unhexlify|base64_decode|decode_base64|decode64|Buffer\.from|codecs\.decode|decompress)\(/;
const REQUESTS =
  /\b(urlopen|urlretrieve|fetch|Request|file_get_contents|(requests|httpx|axios|https?|URI|HTTP|webbrowser)\.\w+)$|\.(goto|read_(csv|json|html|parquet))$/;
/** `x.get(url)` is a request where an HTTP client is loaded, and a look-up in a table otherwise. */
const CLIENT_METHOD = /\.(get|post|put|patch|delete|head)$/;
const HTTP_CLIENT = /\b(requests|httpx|aiohttp|axios)\b/;
const SAVES = /\.(to_(csv|json|excel|parquet|pickle)|savefig|savetxt)$|^(np|numpy)\.save$|\bcreateWriteStream$/;
const CONTACTS =
  /\b(?:(gethostbyname|getaddrinfo|dns\w*\.(?:lookup|resolve\w*))|(SMTP\w*)|create_connection|HTTPS?Connection|FTP)$/;
const OPENS =
  /^((io\.|codecs\.|File\.)?open|fopen|readfile|(File|IO)\.(read|readlines|foreach))$|\b((readFile|readTextFile)(Sync)?|createReadStream|file_get_contents)$/;
const DELETES =
  /^(os\.(remove|removedirs|unlink|rmdir)|File\.delete|unlink|(fs\w*|promises|FileUtils)\.(rm|rmdir|unlink))$|\b(rm|rmdir|unlink|remove)Sync$/;

const COPIES = /^(shutil\.copy\w*|FileUtils\.cp(_r)?|fs\w*\.(cp|copyFile))$|\b(cp|copyFile)Sync$/;
const MOVES = /^(shutil\.move|os\.(rename|replace)|FileUtils\.mv|fs\w*\.rename)$|\brenameSync$/;
const MAKES_FOLDER = /^(os\.(mkdir|makedirs)|FileUtils\.mkdir(_p)?|fs\w*\.mkdir)$|\bmkdirSync$/;

/** One call in the code. */
interface Site {
  /** With what it is called on: `os.remove`. */
  name: string;
  args: string[];
  at: number;
}

/** The plain cases of shelling out, file access and network use in a piece of code. The rest is left alone. */
class InlineProgram {
  readonly read: Value[] = [];
  readonly shown: Value[] = [];
  readonly urls: string[] = [];
  /** The expressions that it evaluates as code. */
  readonly evaluated: string[] = [];
  private readonly shellsOut: RegExp;
  private readonly hasHttpClient: boolean;
  private readonly makesTemporaries: boolean;
  private readonly readsSettings: boolean;

  constructor(
    private readonly call: Call,
    private readonly source: InlineSource,
    language: Language,
    text: string,
  ) {
    this.hasHttpClient = HTTP_CLIENT.test(source.code);
    this.makesTemporaries = /\b(mk[ds]temp|NamedTemporaryFile)/.test(source.code);
    this.readsSettings = source.code.includes('ConfigParser');
    // Names such as `run` and `exec` mean a process only where the module for that is loaded.
    if (language === 'python') {
      this.shellsOut = text.includes('subprocess')
        ? /^(os\.(system|popen)|system|((subprocess|sp|s)\.)?(run|call|check_call|check_output|getoutput|Popen))$/
        : /^(os\.(system|popen)|system)$/;
    } else if (language === 'other') this.shellsOut = /^(system|exec|shell_exec|passthru|spawn)$/;
    else this.shellsOut = text.includes('child_process') ? /\b(exec|spawn)(File)?(Sync)?$/ : /^Bun\.spawn(Sync)?$/;
  }

  shellOut(command: string): void {
    const shell = this.call.scope.trace.place.os === 'windows' ? 'cmd' : 'bash';
    this.shown.push(this.call.shell(shell, literal(command), {}, { decides: false }));
  }

  visit(site: Site): void {
    const { name, args } = site;
    if (this.shellsOut.test(name)) this.start(args);
    else if (/^(exec|eval|Function|(vm\.)?runInThisContext)$/.test(name)) this.evaluated.push(args[0]!);
    else if (/\b(urlretrieve|copy)$/.test(name) && args[1] && isUrl(this.text(args[0]))) this.download(args);
    else if (name.endsWith('.request') && isUrl(this.text(args[1]))) this.urls.push(this.text(args[1]));
    else if (this.requests(name) && isUrl(this.source.path(args[0]))) this.urls.push(this.text(args[0]));
    else if (CONTACTS.test(name)) this.contact(site);
    else if (/\.connect(_ex)?$/.test(name) && args[0]!.startsWith('(§')) this.contact(site);
    else this.useFile(site);
  }

  private download([url, path]: string[]): void {
    this.call.write(this.source.path(path), 'replace', this.call.connect(this.text(url), 'web'));
  }

  private requests(name: string): boolean {
    return REQUESTS.test(name) || (this.hasHttpClient && CLIENT_METHOD.test(name));
  }

  private contact({ name, args }: Site): void {
    const [, dns, mail] = CONTACTS.exec(name) ?? [];
    this.call.connect(this.source.pieces(args[0])[0] ?? '', dns ? 'dns' : mail ? 'mail' : 'socket');
  }

  private text(expression: string | undefined): string {
    return this.source.pieces(expression).join('');
  }

  private start(args: string[]): void {
    const { call, source } = this;
    if (DECODES.test(args[0]!)) return void this.evaluated.push(args[0]!);
    const words = source.pieces(args.filter((arg, at) => at === 0 || /^\s*[[§]/.test(arg)).join());
    if (words.length > 1 && !args[0]!.includes('+'))
      this.shown.push(call.start(words.map(literal), call.child(), { decides: false }));
    else if (/[^\uFFFC]/.test(words.join(''))) this.shellOut(words.join(''));
  }

  /** The path that a pathlib method is called on. */
  private subject({ name, at }: Site): string {
    if (name[0] !== '.') return this.source.path(name.replace(/\.?\w+$/, ''));
    return this.source.path(
      this.source
        .around(at)[0]
        .slice(-120)
        .replace(/^.*(?=\bPath\()|^.*[=,]/, ''),
    );
  }

  private access(path: string, how: Write['how'] | 'read', content?: string): void {
    if (!/[^\uFFFC/]/.test(path)) return;
    if (how === 'read') this.read.push(this.call.read(path));
    else this.call.write(path, how, content === undefined ? undefined : literal(this.text(content)));
  }

  /** Code that makes temporary files is taken to be tidying those away where its path is not spelled out. */
  private delete(path: string, recursive: boolean): void {
    const listed = path === UNKNOWN ? this.source.listedEntries() : undefined;
    if (path !== UNKNOWN || !this.makesTemporaries) this.call.delete(listed ?? path, recursive);
  }

  private useFile(site: Site): void {
    const { call, source } = this;
    const { name, args } = site;
    if (/\b(rmtree|rm_rf|rm_r|remove_(tree|dir|entry)|rimraf(Sync|\.sync)?|emptyDir(Sync)?|Deno\.remove)$/.test(name))
      this.delete(source.path(args[0]), true);
    else if (DELETES.test(name)) this.delete(source.path(args[0]), /recursive/.test(args[1] ?? ''));
    else if (/\b(map|forEach)$/.test(name) && DELETES.test(args[0]!)) call.delete(UNKNOWN, false);
    else if (name === 'remove' && source.code.includes('from os import')) this.delete(source.path(args[0]), false);
    else if (/\.(unlink|rmdir)$/.test(name)) this.delete(this.subject(site), false);
    else if (/\.read_(text|bytes)$/.test(name)) this.access(this.subject(site), 'read');
    else if (/\.write_(text|bytes)$/.test(name)) this.access(this.subject(site), 'replace', args[0]);
    else if (/\b(writeFile(Sync)?|file_put_contents|File\.write)$/.test(name))
      this.access(source.path(args[0]), 'replace', args[1]);
    else if (/\bappendFile(Sync)?$/.test(name)) this.access(source.path(args[0]), 'append', args[1]);
    else if (COPIES.test(name) || MOVES.test(name)) this.copyOrMove(site);
    else if (MAKES_FOLDER.test(name)) this.access(source.path(args[0]), 'create');
    else if (/\.(mkdir|touch)$/.test(name)) this.access(this.subject(site), 'create');
    else if (SAVES.test(name) && !args[0]!.includes('=')) this.access(source.path(args[0]), 'replace');
    else if (this.takesEnvValues(site)) this.access(args[0]?.startsWith('§') ? source.path(args[0]) : '.env', 'read');
    else if (/^\w+\.read$/.test(name) && this.readsSettings) this.access(source.path(args[0]), 'read');
    else if (name === '.open' && args[0] === '') this.access(this.subject(site), 'read');
    else if (OPENS.test(name)) this.open(name, args);
  }

  private copyOrMove({ name, args }: Site): void {
    const [from, to] = [this.source.path(args[0]), this.source.path(args[1])];
    if (isKnown(to)) transfer(this.call, MOVES.test(name) ? 'move' : 'copy', [from], to);
  }

  /** Whether it gets the values in an env file from dotenv, and not just their names. */
  private takesEnvValues({ name, at }: Site): boolean {
    if (!name.includes('dotenv')) return false;
    const [before, after] = this.source.around(at);
    if (after.includes(').keys(') || /\b(list|sorted|len|keys)\($/.test(before)) return false;
    return name.endsWith('dotenv_values') || (name === 'dotenv.config' && PRINTS.test(before));
  }

  private open(name: string, args: string[]): void {
    const second = name.endsWith('open') && !/^\s*(?!mode)\w+ ?=/.test(args[1] ?? '') ? this.text(args[1]) : '';
    // Perl puts a handle first, and the mode before the path.
    const [, perlMode, perlPath] = /^(<|>>?) ?(.*)/.exec(second) ?? [];
    if (perlMode)
      this.access(
        perlPath || this.source.path(args[2]),
        perlMode === '<' ? 'read' : perlMode === '>' ? 'replace' : 'append',
      );
    else
      this.access(
        this.source.path(args[0]),
        second[0] === 'a' ? 'append' : /^[wx]|\+/.test(second) ? 'replace' : 'read',
      );
  }
}

/** Runs Python, JavaScript or similar code. With `printsResult` its value is printed, as with `node -p`. */
export function runInline(call: Call, language: Language, code: Value, printsResult: boolean = false): Value {
  call.execute(code);
  if (code.text.trim() === UNKNOWN || code.text === '') return literal(UNKNOWN);
  const { trace } = call.scope;
  trace.spend(code.text.length >> 4);
  const source = new InlineSource(code.text, language === 'javascript' ? '//' : '#');
  const program = new InlineProgram(call, source, language, code.text);
  if (language === 'other') for (const command of source.backticks) program.shellOut(command);
  for (const { 0: whole, 1: name, index } of source.code.matchAll(CALLS)) {
    trace.spend(4);
    program.visit({ name: name!, args: source.argumentsAt(index + whole.length), at: index });
  }
  // The code does more than start what was found in it.
  delete call.run.wrapper;

  const stdin =
    call.stdin !== code && /\b(stdin|STDIN|input\(|readFileSync\(0)/.test(source.code) ? call.stdin : undefined;
  const read = [stdin, ...program.read, ...source.requiredData.map((path) => call.read(path))];
  const sends = /\b(post|put|patch|body ?:)|, ?(data|files) ?[=),]/.test(source.code);
  const received = derive([stdin, ...program.urls.map((url) => call.connect(url, 'web', sends ? read : []))]);
  const computed = program.evaluated.filter((expression) => !/^\s*§\d+§\s*$/.test(expression));
  // `Buffer.from` decodes only when it is given an encoding.
  const decodes = DECODES.test(source.code) && /64|32|85|hex|atob|rot.?13|decompress/.test(code.text);
  if (computed.length > 0 || source.code.includes('.then(eval)'))
    call.execute(decodes ? decoded([received]) : received);

  const variables = printedVariables(source, printsResult, trace).map((name) => call.variable(name));
  const prints = printsResult || PRINTS.test(source.code) || /\b(process|sys)\.stdout\)/.test(source.code);
  const output = derive([...program.shown, ...variables, ...(prints ? read : [])]);
  return { ...output, untrusted: (decodes ? decoded([output, received]) : derive([output, received])).untrusted };
}
