import { unsureCd } from './conditions.ts';
import { type Connect, type Delete, type Effect, type Read, type Run, UNKNOWN, type Write } from './model.ts';
import { pathIn, type Scope, variable } from './scope.ts';
import { ancestry, deliver, derive, hasLiteral, literal, type Value } from './values.ts';

const NOWHERE = /^(\/dev\/(null|zero|u?random)|nul:?|\\\\\.\\nul|)$/i;
const SCREEN = /^(\/dev\/(stdout|stderr|tty|fd\/[12])|\/proc\/self\/fd\/[12]|con:?)$/i;
const STDIN = /^(-|\/dev\/stdin|\/dev\/fd\/0|\/proc\/self\/fd\/0)$/;
const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)/;
/** `HKLM:\x`, `Env:x`, `Cert:` and the like are PowerShell drives that hold no files. */
const PROVIDER = /^(hk\w\w|env|variable|function|alias|cert|wsman|registry):/i;

/** Commands that print the project's code or data without naming a file. */
const DUMPS = /^(git (diff|show|format-patch)$|(pg_dump|pg_dumpall|mysqldump) )/;

/** The host in a URL, or in `user@host:port/path`. */
function addressHost(address: string): string {
  const authority = address.replace(/^[a-z][\w+.-]*:\/\//i, '').split(/[/?#\\]/, 1)[0]!;
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  return (/^\[(.*)\]/.exec(host)?.[1] ?? host.split(':', 1)[0]!).toLowerCase().replace(/\.$/, '') || 'localhost';
}

export const isUrl = (text: string): boolean => /^(https?|s?ftps?|wss?):\/\//i.test(text);

/** Records the effects of one program, redirection or tool, and follows the data through them. */
export class Actor {
  constructor(
    readonly scope: Scope,
    private readonly by: Run | undefined = scope.by,
    readonly stdin?: Value,
  ) {}

  private get caused(): Pick<Effect, 'step' | 'by'> {
    return { step: this.by && this.by !== this.scope.by ? this.by.step : this.scope.trace.steps, by: this.by };
  }

  private record(effect: Effect): void {
    this.scope.trace.spend(1);
    if (!this.scope.remote || effect.kind === 'execute') this.scope.trace.effects.push(effect);
  }

  path(written: string): string {
    return pathIn(this.scope, written);
  }

  /** The file's content. The read counts as "only used" until that content is delivered somewhere. */
  read(written: string, recursive?: boolean): Value {
    if (STDIN.test(written)) return this.stdin ?? literal(UNKNOWN);
    if (NOWHERE.test(written) || PROVIDER.test(written)) return literal('');
    if (SOCKET.test(written)) return this.connect(SOCKET.exec(written)![1]!, 'socket');
    const path = this.path(written);
    const content = this.scope.trace.contentOf(path);
    if (content && path.startsWith('/dev/fd/')) return content;
    const source: Read = { kind: 'read', path, to: 'program', ...(recursive && { recursive }), ...this.caused };
    this.record(source);
    return Object.assign(derive([content], content?.text), { source });
  }

  /** The value of an environment variable that this program looks up. */
  variable(name: string): Value {
    return variable(this.scope, name, this.caused);
  }

  /** Reads what a `file:` URL names. */
  readUrl(url: string): Value {
    const path = url.replace(/^file:(\/\/(localhost)?)?(\/(?=[a-z]:))?/i, '');
    return this.read(path.replace(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))));
  }

  write(written: string, how: Write['how'], content?: Value, details?: Pick<Write, 'from' | 'removed'>): void {
    if (NOWHERE.test(written) || PROVIDER.test(written)) return;
    const socket = SOCKET.exec(written)?.[1];
    if (socket) return void this.connect(socket, 'socket', [content]);
    const shown = SCREEN.test(written) || written.startsWith('/dev/fd/');
    if (content) deliver(content, shown ? 'transcript' : 'file');
    if (shown) return;
    const path = this.path(written);
    const added = content && hasLiteral(content) ? { added: content.text } : undefined;
    this.record({ kind: 'write', path, how, ...added, ...details, ...this.caused });
    if (!content || (path === UNKNOWN && !content.untrusted) || this.scope.remote) return;
    const { files } = this.scope.trace;
    const before = how === 'replace' ? literal('') : (files.get(path) ?? literal(`${UNKNOWN}\n`));
    files.set(path, derive([before, content], how === 'edit' ? UNKNOWN : before.text + content.text));
  }

  delete(written: string, recursive: boolean, movedTo?: string): void {
    if (written === '' || PROVIDER.test(written)) return;
    const path = this.path(written);
    const effect: Delete = { kind: 'delete', path, recursive, ...(movedTo && { movedTo }), ...this.caused };
    if (!movedTo) this.addMishaps(effect, written);
    if (!movedTo && this.scope.remote && this.by) (this.by.deletesThere ??= []).push(path);
    this.record(effect);
    const mount = this.scope.mounts?.find(({ inner }) => `${path}/`.startsWith(`${inner}/`));
    if (mount) this.scope.trace.effects.push({ ...effect, path: mount.outer + path.slice(mount.inner.length) });
  }

  /** The variable behind the unknown part of an argument, where it may be empty. */
  unsetBehind(_written: string): string | undefined {
    return undefined;
  }

  private addMishaps(effect: Delete, written: string): void {
    const variable = this.unsetBehind(written);
    // Below `**`, the unknown part is a name that a search found.
    const emptied = written.replace(/(?<!\*\*\/(!\()?)\uFFFC/g, '');
    if (variable && emptied && emptied !== written) {
      // A listing of nothing is a listing of the working folder.
      const isListed = this.stdin?.items?.includes(written) && written[0] === UNKNOWN;
      effect.ifEmpty = { variable, path: this.path(isListed ? `.${emptied}` : emptied) };
    }
    const cd = unsureCd(this.scope);
    const path = cd && pathIn({ ...this.scope, cwd: cd.from }, written);
    if (path && path !== effect.path) effect.ifCdFails = { cd, path };
  }

  /** Contacts a host, sends it `sent`, and gives its answer. */
  connect(address: string, protocol: Connect['protocol'], sent: readonly (Value | undefined)[] = []): Value {
    const host = addressHost(address);
    this.record({ kind: 'connect', host, protocol, ...(address.includes('://') && { url: address }), ...this.caused });
    deliver(derive(sent), 'network');
    // A file that only says what to fetch, by a whole address or a part of its path, is not uploaded.
    const onlyNames = protocol === 'web' && /^(\uFFFC|\w+:\/\/[^/\uFFFC]+)(\/[^?]*)?(\?[^\uFFFC]*)?$/.test(address);
    const named = sent.filter((value) => value?.text === address);
    const carried = ancestry(
      derive(onlyNames && named.length === 1 ? sent.filter((value) => value !== named[0]) : sent),
    );
    this.scope.trace.spend(carried.size);
    const paths = new Set<string>();
    for (const { source } of carried) {
      if (source?.kind === 'read') paths.add(source.path);
      else if (source?.kind === 'run' && DUMPS.test(`${source.program} ${source.args[0]}`)) paths.add(source.cwd);
    }
    for (const path of paths) this.record({ kind: 'upload', host, path, ...this.caused });
    return { text: UNKNOWN, untrusted: { origin: 'download', host } };
  }

  /** Notes that `code` is run. Downloaded text counts where a statement starts with it, and not as a mere argument. */
  execute(code: Value): void {
    if (code.untrusted && /(^|[\n;&|{])[ \t]*\uFFFC/.test(code.text)) {
      this.record({ kind: 'execute', ...code.untrusted, ...this.caused });
    }
  }
}
