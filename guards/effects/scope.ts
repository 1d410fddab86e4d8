import type { Shell } from '../../core/hooks/events.ts';
import type { Dialect } from './bash/dialects.ts';
import { checkNesting, EFFECT_LIMITS, NotUnderstood } from './limits.ts';
import { type Effect, type Ended, type Place, type Run, UNKNOWN, type UnsureCd, type Variable } from './model.ts';
import { baseName, resolvePath, tempFolder } from './paths.ts';
import { literal, type Value } from './values.ts';

/** How a command is connected. */
export interface Io {
  stdin?: Value;
  /** See Run.decidesStatus. */
  decides: boolean;
}

/** The two ways into the analysis. They are passed in because shells and programs start each other. */
export interface Engine {
  invoke(words: readonly Value[], scope: Scope, io: Io, step?: number): Value;
  script(text: string, scope: Scope, io: Io): Value;
}

/** What is gathered over one whole tool call. */
export class Trace {
  readonly effects: Effect[] = [];
  /** What this call has put in files, so that data can be followed through them. */
  readonly files = new Map<string, Value>();
  /** The last downloaded archive that this call unpacked. */
  unpacked?: { folder: string; content: Value };
  steps = 0;
  envChanges = 0;
  /** The script may already have ended well, so nothing later is sure to have run. */
  mayHaveExited = false;
  /** The variables that a condition has looked at, and whether one is being followed now. */
  readonly checked = new Set<string>();
  isChecking = false;
  private work = 0;
  private depth = 0;

  constructor(
    readonly place: Place,
    readonly engine: Engine,
  ) {}

  /** What this call has put at a path, if anything. */
  contentOf(path: string): Value | undefined {
    const { files, unpacked } = this;
    if (files.has(path) || !unpacked || !path.startsWith(`${unpacked.folder}/`)) return files.get(path);
    // Unpacked into the project, an archive's files cannot be told from the project's own, except by a telling name.
    const amongOwn = unpacked.folder === resolvePath('.', this.place);
    return !amongOwn || /^(install|setup|configure)\b/i.test(baseName(path)) ? unpacked.content : undefined;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work > EFFECT_LIMITS.work) throw new NotUnderstood('it expands to too many commands and words to follow');
  }

  /** Long text costs more, or a loop over a huge value could stall the hook. */
  spendOn(text: string): void {
    this.spend(1 + (text.length >> 6));
  }

  nested<T>(action: () => T): T {
    checkNesting(this.depth + 1);
    this.depth++;
    try {
      return action();
    } finally {
      this.depth--;
    }
  }

  /** Effects found while a command's words were expanded, from `since` on, belong to its run. */
  adopt(since: number, run: Run): void {
    for (let at = since; at < this.effects.length && this.effects[at] !== run; at++) {
      const effect = this.effects[at]!;
      if (effect.kind !== 'run' && effect.by === run.by) Object.assign(effect, { by: run, step: run.step });
    }
  }
}

export type ShellFunction = (args: readonly Value[], scope: Scope, io: Io) => Value;

/** The state of one shell. */
export interface Scope {
  trace: Trace;
  shell: Shell;
  cwd: string;
  /** Where `cd -` and `popd` go. */
  previousCwd?: string;
  pushed?: { cwd: string; below?: Scope['pushed'] };
  /** PowerShell's own variables start with `$`. A child inherits these two tables through its prototype. */
  variables: Record<string, Value | undefined>;
  functions: Record<string, ShellFunction | undefined>;
  env: Record<string, string>;
  positional?: readonly Value[];
  by?: Run;
  remote?: boolean;
  /** The folders of this computer that a container may change, by their paths inside it. */
  mounts?: readonly { inner: string; outer: string }[];
  pipefail?: boolean;
  errexit?: boolean;
  /** `set -u` or PowerShell's strict mode: a variable that is not set ends the script. */
  nounset?: boolean;
  dialect?: Dialect;
  /** A variable that may be empty, which the outer shell has put into this shell's code. */
  unsetInCode?: string;
  /** See Run. */
  after?: Ended;
  lastCd?: UnsureCd;
}

export function rootScope(trace: Trace, shell: Shell): Scope {
  const cwd = resolvePath('.', trace.place);
  return { trace, shell, cwd, variables: Object.create(null), functions: Object.create(null), env: {} };
}

/** A subshell or a child process: what it changes does not reach its parent. */
export function childScope(scope: Scope, changes?: Partial<Scope>): Scope {
  return { ...scope, variables: Object.create(scope.variables), functions: Object.create(scope.functions), ...changes };
}

export function pathIn(scope: Scope, written: string): string {
  const { place } = scope.trace;
  scope.trace.spendOn(scope.cwd);
  const path = scope.shell === 'bash' || place.os === 'windows' ? written : written.replaceAll('\\', '/');
  // To PowerShell and cmd, `/x` is on the current drive.
  const native = scope.shell !== 'bash' && place.os === 'windows';
  return resolvePath(native ? path.replace(/^\/(?!\/|[a-z]\/|mnt\/|tmp\b|dev\/)/i, '\\') : path, place, scope.cwd);
}

export function setEnv(scope: Scope, name: string, value: Value): void {
  scope.variables[name] = value;
  // Earlier runs hold the old table, so it is copied. In a huge script they share it, or the time would be quadratic.
  if (scope.trace.envChanges++ < 500) scope.env = { ...scope.env };
  scope.env[name] = value.text;
}

function wellKnown(scope: Scope, name: string): string | undefined {
  const { place } = scope.trace;
  const home = (below: string = ''): string => resolvePath(`~${below}`, place);
  if (place.variables && Object.hasOwn(place.variables, name)) return place.variables[name];
  if (name === 'HOME' || name === 'USERPROFILE') return home();
  if (name === 'PWD' || (name === 'CD' && scope.shell === 'cmd')) return scope.cwd;
  if (name === 'OLDPWD') return scope.previousCwd;
  if (name === 'USER' || name === 'USERNAME' || name === 'LOGNAME') return baseName(home());
  if (name === 'TMPDIR' || name === 'TEMP' || name === 'TMP') return tempFolder(place);
  if (name === 'XDG_CONFIG_HOME') return home('/.config');
  if (name === 'XDG_DATA_HOME') return home('/.local/share');
  if (name === 'XDG_CACHE_HOME') return home('/.cache');
  if (name === 'ONEDRIVE') return home('/OneDrive');
  if (name === 'PUBLIC' && place.os === 'windows') return 'C:/Users/Public';
  if (name === 'KUBECONFIG') return home('/.kube/config');
  if (name === 'GOOGLE_APPLICATION_CREDENTIALS') return home('/.config/gcloud/application_default_credentials.json');
  if (name === 'IFS') return ' ';
  if (name === 'APPDATA') return home('/AppData/Roaming');
  if (name === 'LOCALAPPDATA') return home('/AppData/Local');
  if (name === 'HOMEPATH') return home().replace(/^\w:/, '').replaceAll('/', '\\');
  if (name === 'HOMEDRIVE' || name === 'SYSTEMDRIVE') return 'C:';
  if (name === 'SYSTEMROOT' || name === 'WINDIR') return 'C:/Windows';
  if (name === 'PROGRAMFILES') return 'C:/Program Files';
  if (name === 'PROGRAMFILES(X86)') return 'C:/Program Files (x86)';
  if (name === 'PROGRAMDATA' || name === 'ALLUSERSPROFILE') return 'C:/ProgramData';
  if (name === 'COMSPEC') return 'C:/Windows/System32/cmd.exe';
  return name === 'SHELL' ? '/bin/bash' : undefined;
}

/** A server or a running container holds real credentials, as one that this call starts does not. */
function inFreshContainer(by: Run | undefined): boolean {
  return by !== undefined && (by.remote ? inFreshContainer(by.by) : by.args.includes('run'));
}

/** The value of a shell or environment variable. `name` may be a glob. */
export function variable(scope: Scope, name: string, caused?: Pick<Effect, 'step' | 'by'>): Value {
  const set = scope.variables[name];
  if (set) return noteChecked(scope, set);
  if (scope.remote && (name === '*' || inFreshContainer(scope.by))) return literal(UNKNOWN);
  const source: Variable = { kind: 'variable', name, to: 'program', step: scope.trace.steps, by: scope.by, ...caused };
  scope.trace.effects.push(source);
  const text = scope.remote ? undefined : wellKnown(scope, name);
  return text === undefined ? { ...unsetValue(scope, name), source } : { text, source };
}

/** The value of a variable that this call has not set. */
export function unsetValue(scope: Scope, name: string): Value {
  return noteChecked(scope, { text: UNKNOWN, unset: scope.nounset ? undefined : name });
}

/** Every look-up of a variable passes its value through here. See `inCondition`. */
export function noteChecked({ trace }: Scope, value: Value): Value {
  if (trace.isChecking && value.unset) trace.checked.add(value.unset);
  return value;
}

export function unparsed(scope: Scope, reason: string): void {
  scope.trace.effects.push({ kind: 'unparsed', reason, step: scope.trace.steps, by: scope.by });
}
