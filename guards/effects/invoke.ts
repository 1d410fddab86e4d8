import { bashBuiltin } from './bash/builtins.ts';
import { Call, type Handler } from './call.ts';
import { cmdBuiltin } from './cmd/builtins.ts';
import { unsureCd } from './conditions.ts';
import { type Run, UNKNOWN } from './model.ts';
import { baseName } from './paths.ts';
import { resolveAlias } from './powershell/aliases.ts';
import { cmdlet } from './powershell/cmdlets.ts';
import { archiver } from './programs/archives.ts';
import { devTool } from './programs/dev-tools.ts';
import { fileProgram, writesOutputs } from './programs/files.ts';
import { git } from './programs/git.ts';
import { interpreter, runFile } from './programs/interpreters.ts';
import { remoteProgram } from './programs/remote.ts';
import { textProgram } from './programs/text.ts';
import { webProgram } from './programs/web.ts';
import { windowsProgram } from './programs/windows.ts';
import { wrapper } from './programs/wrappers.ts';
import { type Io, pathIn, type Scope } from './scope.ts';
import { derive, hasLiteral, literal, type Value } from './values.ts';

function programName(written: string): string {
  const name = baseName(written)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat|com)$/, '');
  if (/^(py|pythonw?[\d.]*|pypy3?)$/.test(name)) return 'python';
  return /^pip[\d.]+$/.test(name) ? 'pip' : name;
}

function handlerFor(program: string, scope: Scope): Handler {
  if (program === 'git') return git;
  const builtin = scope.shell === 'bash' ? bashBuiltin : scope.shell === 'cmd' ? cmdBuiltin : cmdlet;
  return (
    builtin(program) ??
    textProgram(program) ??
    fileProgram(program) ??
    wrapper(program) ??
    interpreter(program) ??
    webProgram(program) ??
    remoteProgram(program) ??
    archiver(program) ??
    windowsProgram(program) ??
    devTool(program) ??
    writesOutputs
  );
}

/** The file that a command names, where this same call wrote it. Only cmd and Start-Process look in the current folder. */
function ownFile(call: Call, written: string): string | undefined {
  const { trace, shell, by } = call.scope;
  const suffixes = shell === 'bash' ? [''] : ['', '.exe', '.bat', '.cmd', '.ps1'];
  const spellings = suffixes.map((suffix) => written + suffix);
  if (call.run.path) return spellings.find((path) => trace.contentOf(call.path(path)));
  const looksHere =
    written !== UNKNOWN && (shell === 'cmd' || by?.program === 'start-process' || by?.program === 'invoke-item');
  return looksHere ? spellings.find((path) => trace.files.has(call.path(path))) : undefined;
}

function linkPipe(stdin: Value | undefined, next: Run): void {
  let earlier = stdin;
  while (earlier?.source?.kind === 'run' && !earlier.source.pipedTo && earlier.source !== next.by) {
    earlier.source.pipedTo = next;
    earlier = earlier.source.wrapper ? earlier.inputs?.[0] : undefined;
  }
}

/** Runs one command, given as expanded words, and gives its output. A wrapper passes its own `step` on. */
export function invoke(words: readonly Value[], scope: Scope, io: Io, step?: number): Value {
  const { trace, by } = scope;
  const [first = literal(''), ...rest] = words;
  for (const word of words) trace.spendOn(word.text);
  const args = rest.map((word) => word.text);
  const isPath = /[\\/]/.test(first.text);
  // `$PYTHON -m pip`: whatever the variable holds, this is how Python is called.
  const name = first.text === UNKNOWN && args[0] === '-m' ? 'python' : programName(first.text);
  const defined = scope.functions[scope.shell === 'bash' ? first.text : first.text.toLowerCase()];
  const mayBeAlias = scope.shell === 'powershell' && !defined && name === first.text.toLowerCase();
  const run: Run = {
    kind: 'run',
    program: mayBeAlias ? resolveAlias(name, args) : name,
    args,
    env: scope.env,
    cwd: scope.cwd,
    shell: scope.shell,
    via: by ? [...by.via, by.program] : [],
    output: 'program',
    decidesStatus: io.decides && !trace.mayHaveExited,
    step: step ?? trace.steps++,
    by,
  };
  if (isPath) run.path = pathIn(scope, first.text);
  if (scope.remote) run.remote = true;
  if (scope.after) run.after = scope.after;
  if (scope.lastCd) run.unsureCd = unsureCd(scope);
  if (io.stdin) {
    trace.spendOn(io.stdin.text);
    if (hasLiteral(io.stdin)) run.stdin = io.stdin.text;
  }
  linkPipe(io.stdin, run);
  trace.effects.push(run);

  const call = new Call(run, rest, scope, io);
  call.execute(first);
  const file = trace.files.size > 0 && ownFile(call, first.text);
  let output: Value | void;
  if (defined && !run.via.includes(name)) {
    run.wrapper = true;
    output = call.within(() => trace.nested(() => defined(rest, scope, io)));
  } else if (file) {
    output = runFile(call, file);
  } else output = handlerFor(run.program, scope)(call);

  // An unknown program is not taken to print its input, but what it makes of a download is still a download.
  output ||= Object.assign(derive(rest.filter((word) => word.block)), { untrusted: io.stdin?.untrusted });
  trace.spendOn(output.text);
  const { text, items, untrusted, unset } = output;
  return { text, items, inputs: [output], untrusted, unset, source: run };
}
