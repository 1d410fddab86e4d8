import { type Call, type Handler, table } from '../call.ts';
import { parseOptions } from '../options.ts';
import { setEnv } from '../scope.ts';
import { derive, join, valueLines, literal, type Value } from '../values.ts';
import { contactsRegistry, scaffolds } from './dev-tools.ts';
import { runForEach } from './find.ts';

/** Starts the command in the last `count` arguments, after any `NAME=value` before it. */
function startWithEnv(call: Call, count: number, folder?: string): Value | undefined {
  const scope = call.child(folder ? { cwd: call.path(folder) } : {});
  const words = call.last(count);
  let at = 0;
  for (; at < words.length; at++) {
    const [, name, text] = /^(\w+)=(.*)$/s.exec(words[at]!.text) ?? [];
    if (!name) break;
    setEnv(scope, name, derive([words[at]], text));
  }
  return at < words.length ? call.start(words.slice(at), scope) : undefined;
}

/** A program that takes options, then `skipped` operands of its own, then a command. */
const prefix =
  (spec: string = '', skipped: number = 0): Handler =>
  (call) =>
    startWithEnv(call, call.options(spec, true).operands.length - skipped);

const afterDashes: Handler = (call) => startWithEnv(call, call.options().afterDashes?.length ?? 0);

const platformShell = (call: Call): 'bash' | 'cmd' => (call.scope.shell === 'bash' ? 'bash' : 'cmd');

function env(call: Call): Value | void {
  const options = call.options(
    '-u= -C= -S= --unset= --chdir= --split-string= --ignore-environment --help --version',
    true,
  );
  const split = options.value('-S', '--split-string');
  if (split) return call.shell('bash', join([call.valueOf(split), ...call.last(options.operands.length)], ' '));
  const cleared = options.operands[0] === '-';
  const output = startWithEnv(call, options.operands.length - Number(cleared), options.value('-C', '--chdir'));
  return (
    output ??
    (cleared || options.has('-i', '--ignore-environment', '--help', '--version') ? undefined : call.variable('*'))
  );
}

function sudo(call: Call): Value | void {
  const options = call.options('-u= -g= -C= -D= -p= -r= -t= -T= -U= --user= --group= --chdir= --prompt=', true);
  if (options.has('-l')) return;
  if (options.operands.length === 0 && call.stdin && options.has('-s', '-i'))
    return call.shell('bash', call.stdin, {}, { decides: false });
  return startWithEnv(call, options.operands.length, options.value('-D', '--chdir'));
}

function xargs(call: Call): Value {
  const options = call.options(
    '-I= -J= -i? -n= -P= -L= -l? -d= -a= -s= -E= -j= --replace? --max-args= --max-procs= --delimiter= --arg-file= --jobs=',
    true,
  );
  const operands = call.last(options.operands.length);
  const separator = options.operands.indexOf(':::');
  const command = separator < 0 ? operands : operands.slice(0, separator);
  const input = call.input(options.values('-a', '--arg-file'));
  const replaces =
    options.has('-I', '-J', '-i', '--replace') || (call.run.program === 'parallel' && options.operands.includes('{}'));
  const lines = replaces || input.items ? valueLines(input) : input.text.split(/\s+/).filter(Boolean);
  const items = separator < 0 ? lines.map((line) => derive([input], line)) : operands.slice(separator + 1);
  if (replaces) return runForEach(call, command, options.value('-I', '-J', '-i', '--replace') || '{}', items);
  return call.start([...(command.length > 0 ? command : [literal('echo')]), ...items], call.child(), {
    decides: call.io.decides,
  });
}

/** Starts a package's program, given the arguments that end the call: `eslint@9` and `@scope/eslint` are `eslint`. */
function startPackage(call: Call, args: readonly string[]): Value | void {
  const options = parseOptions(
    args,
    '-p= -c= -w= --package= --call= --workspace= --from= --with= --python= --spec= --project= --directory= --group= --extra= --env-file= -n= --name= --prefix=',
    true,
  );
  const script = call.run.program.startsWith('np') ? options.value('-c', '--call') : undefined;
  if (script) return call.shell('bash', call.valueOf(script));
  const [name, ...rest] = call.last(options.operands.length);
  if (!name) return;
  const program = options.has('-m')
    ? [literal('python'), literal('-m'), name]
    : [derive([name], name.text.replace(/(?<=.)(@|==)[^/]*$/, ''))];
  return call.start([...program, ...rest.filter(({ text }, at) => at > 0 || text !== '--')]);
}

/** A tool that starts another program under one of its subcommands. */
const runner =
  (subcommands: RegExp): Handler =>
  (call) => {
    const [subcommand = '', ...rest] = call.options(
      '-C= -F= --filter= --dir= --prefix= --cwd= --directory= --project=',
      true,
    ).operands;
    if (subcommand === 'tool' && rest[0] === 'run') return startPackage(call, rest.slice(1));
    if (subcommands.test(subcommand)) return startPackage(call, rest);
    contactsRegistry(call);
    scaffolds(call);
  };

/** A version manager that starts a program: `pyenv exec pip`, `nvm exec 20 npm`, `volta run --node 20 npm`. */
function inVersion(call: Call): Value | void {
  if (call.args[0] !== (call.run.program === 'volta' ? 'run' : 'exec')) return;
  const at = call.args.findIndex((arg, index) => index > 0 && !/^(-|v?\d|lts\b)/.test(arg));
  return at > 0 ? call.start(call.words.slice(at)) : undefined;
}

function wsl(call: Call): Value | void {
  const options = call.options('-d= -u= --distribution= --user= --cd= --exec', true);
  const manages = options.given.some(({ name }) => !/^(-[due]|--(distribution|user|cd|exec))$/.test(name));
  if (manages) return;
  const words = call.last(options.operands.length - Number(options.operands[0] === '~'));
  const changes = {
    shell: 'bash',
    cwd: call.path(options.value('--cd') ?? (options.operands[0] === '~' ? '~' : '.')),
  } as const;
  if (words.length === 0) return call.stdin && call.shell('bash', call.stdin, changes, { decides: false });
  if (options.has('-e', '--exec')) return call.start(words, call.child(changes));
  // The line goes to a Linux shell, with the arguments that hold spaces quoted again.
  const quoted = words.map((word) =>
    words.length > 1 && /\s/.test(word.text) ? derive([word], `'${word.text.replaceAll("'", "'\\''")}'`) : word,
  );
  return call.shell('bash', join(quoted, ' '), changes);
}

/** A program whose `-c` option is a shell command. */
const withCommand =
  (spec: string, otherwise?: Handler): Handler =>
  (call) => {
    const script = call.options(`-c= --command= ${spec}`).value('-c', '--command', '--run');
    return script === undefined ? otherwise?.(call) : call.shell('bash', call.valueOf(script));
  };

export const wrapper = table<Handler>(() => ({
  env,
  'sudo doas pkexec gsudo run0': sudo,
  'su runuser script': withCommand('-s= -g= -u='),
  flock: (call) => {
    const [, flag, script] = call.options('-w= -E=', true).operands;
    return flag === '-c' && script ? call.shell('bash', call.valueOf(script)) : prefix('-w= -E=', 1)(call);
  },
  'timeout gtimeout': (call) =>
    call.args[0]?.startsWith('/') ? undefined : prefix('-s= -k= --signal= --kill-after=', 1)(call),
  'nohup arch setsid unbuffer caffeinate chronic busybox toybox winpty shx cross-env corepack proxychains torsocks fakeroot ssh-agent':
    prefix(),
  'exec time nice ionice stdbuf strace ltrace xvfb-run': prefix(
    '-a= -n= -c= -o= -e= -i= -f= -p= -s= --adjustment= --output= --format=',
  ),
  sshpass: prefix('-p= -f= -d= -P='),
  'chroot taskset chrt': prefix('', 1),
  'dotenv dotenvx': (call) => {
    const options = call.options('-e= -f= -c= -v= -p=');
    return startWithEnv(call, options.afterDashes?.length ?? 0);
  },
  watch: (call) =>
    call.shell(
      'bash',
      join(call.last(call.options('-n= --interval=', true).operands.length), ' '),
      {},
      { decides: false },
    ),
  concurrently: (call) =>
    derive(
      call
        .options('-n= -c= --names= --prefix=')
        .operands.map((script) => call.shell(platformShell(call), literal(script), {}, { decides: false })),
    ),
  screen: (call) =>
    call.start(call.last(call.options('-S= -c= -t=', true).operands.length), call.child(), { decides: false }),
  tmux: (call) => {
    const [action = '', ...command] = call.options('-s= -t= -n= -c= -L= -S= -x= -y=').operands;
    // Keys that are sent may be meant for any program, so only a new window's command counts.
    return /^(new|split|run)/.test(action)
      ? call.shell('bash', literal(command.join(' ')), {}, { decides: false })
      : undefined;
  },
  'nix-shell': withCommand('--run='),
  'xargs parallel': xargs,
  'npx pnpx bunx uvx': (call) => startPackage(call, call.args),
  'npm pnpm yarn bundle': runner(/^(exec|x|dlx)$/),
  'uv poetry pipenv pipx pdm hatch rye pixi conda mamba micromamba': runner(/^run$/),
  'op doppler infisical direnv aws-vault': afterDashes,
  // After `mise run TASK --` come the task's arguments, and no command.
  mise: (call) =>
    call.options().operands.some((word) => word === 'exec' || word === 'x') ? afterDashes(call) : undefined,
  'pyenv rbenv nodenv asdf volta fnm nvm': inVersion,
  wsl,
}));
