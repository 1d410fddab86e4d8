import { isUrl } from '../actor.ts';
import { type Call, type Handler, table } from '../call.ts';
import { UNKNOWN } from '../model.ts';
import { parseOptions } from '../options.ts';
import { baseName } from '../paths.ts';
import { derive, join, literal, type Value } from '../values.ts';
import { transfer, writesOutputs } from './files.ts';

const SSH_OPTIONS = '-b= -B= -c= -D= -E= -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -p= -Q= -R= -S= -W= -w=';

function ssh(call: Call): Value | void {
  const options = call.options(SSH_OPTIONS, true);
  const [host, ...rest] = options.operands;
  if (!host || options.has('-G')) return;
  for (const key of options.values('-i')) call.read(key);
  const command = call.last(parseOptions(rest, SSH_OPTIONS, true).operands.length);
  const answer = call.connect(host, 'ssh', [call.stdin, ...command]);
  const code = command.length > 0 ? join(command, ' ') : call.stdin;
  if (!code) return answer;
  return derive([
    answer,
    call.shell('bash', code, { remote: true }, command.length > 0 ? call.io : { decides: false }),
  ]);
}

/** The host in `user@host:path` or a URL. A single letter is a Windows drive. */
const remoteHost = (operand: string): string | undefined =>
  /^(\w+:\/\/[^/]+|[^/\\:]{2,}(?=:)|\uFFFC(?=:))/.exec(operand)?.[0];

function copyBetweenHosts(call: Call, operands: string[], recursive: boolean): Value | void {
  const destination = operands.pop();
  if (!destination || operands.length === 0) return;
  const protocol = /^(scp|rsync|pscp)$/.test(call.run.program) ? 'ssh' : 'web';
  const host = remoteHost(destination);
  const local = operands.filter((operand) => !remoteHost(operand));
  if (host)
    call.connect(
      host,
      protocol,
      local.map((path) => call.read(path, recursive)),
    );
  else transfer(call, recursive ? 'copy-tree' : 'copy', local, destination);
  for (const source of operands) {
    const from = remoteHost(source);
    const answer = from && call.connect(from, protocol);
    const target = /(^|\/)\.?$/.test(destination)
      ? `${destination}/${baseName(source.replace(':', '/'))}`
      : destination;
    if (answer && destination === '-') return answer;
    if (answer && !host) call.write(target, 'replace', answer);
  }
}

function rsync(call: Call): void {
  const options = call.options(
    '-e= -f= --rsh= --exclude= --include= --filter= --exclude-from= --files-from= --port= --chmod= --dry-run --delete',
  );
  if (options.has('-n', '--dry-run', '--list-only')) return;
  const destination = options.operands.at(-1) ?? '';
  const mirrors = options.given.some(({ name }) => name.startsWith('--del'));
  if (mirrors && remoteHost(destination))
    call.run.deletesThere = [call.path(destination.replace(/^[^:]*:/, '') || '~')];
  else if (mirrors) {
    // A source that ends in a slash is mirrored onto the destination itself, and any other into a folder of its name.
    for (const source of options.operands.slice(0, -1)) call.delete(`${destination}/${baseName(source)}/**`, true);
  }
  copyBetweenHosts(call, options.operands, true);
}

/** `aws s3 cp`, `gsutil cp`, `rclone copy` and their kin. The bucket or remote stands for the host. */
function cloudCopy(call: Call): Value | void {
  const { operands } = call.options(
    '--profile= --region= --acl= --exclude= --include= --endpoint-url= --content-type= --cache-control= --storage-class= -h=',
  );
  const verb = operands.findIndex((operand) => /^(cp|mv|sync|rsync|copy|copyto|move)$/.test(operand));
  const paths = operands.slice(verb + 1);
  if (verb < 0 || call.args.some((arg) => /^(--dry-?run|-n)$/.test(arg))) return;
  const mirrors = call.run.program === 'rclone' ? operands[verb] === 'sync' : call.args.includes('--delete');
  if (mirrors && paths[1] && !remoteHost(paths[1])) call.delete(`${paths[1]}/**`, true);
  if (paths.some(remoteHost)) return copyBetweenHosts(call, paths, true);
}

/** `gcloud compute ssh` and its kin take the command as an option, or after `--` and ssh's own options. */
function gcloud(call: Call): Value | void {
  const options = call.options('--command= --zone= --project= --account= --ssh-flag= --ssh-key-file= --container=');
  if (!options.operands.slice(0, 5).includes('ssh')) return cloudCopy(call);
  if (options.has('--dry-run')) return;
  const given = options.value('--command');
  const trailing = call.last(parseOptions(options.afterDashes ?? [], SSH_OPTIONS, true).operands.length);
  const code = given === undefined ? trailing.length > 0 && join(trailing, ' ') : call.valueOf(given);
  if (code) return call.shell('bash', code, { remote: true });
}

function netcat(call: Call): Value | void {
  const options = call.options('-p= -w= -s= -i= -q= -x= -e= -c= --exec= --sh-exec= --listen');
  const host = options.has('-l', '--listen') ? UNKNOWN : options.operands[0];
  if (!host) return;
  const answer = call.connect(host, 'socket', [call.stdin]);
  if (options.has('-e', '-c', '--exec', '--sh-exec')) call.execute(answer);
  return answer;
}

function socat(call: Call): Value {
  const addresses = (kinds: RegExp): string[] => call.args.flatMap((arg) => kinds.exec(arg)?.[1] ?? []);
  const sent = [call.stdin, ...addresses(/^(?:file|g?open):([^,]+)/i).map((path) => call.read(path))];
  const answer = derive(
    addresses(/^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?:([^,]+)/i).map((host) => call.connect(host, 'socket', sent)),
  );
  if (addresses(/^(exec|system):/i).length > 0) call.execute(answer);
  return answer;
}

const CONTAINER_OPTIONS =
  '-e= -u= -w= -v= -p= -h= -l= -m= -c= -f= -H= --env= --env-file= --user= --workdir= --volume= --publish= --name= --network= --net= --mount= --entrypoint= --platform= --label= --hostname= --memory= --cpus= --gpus= --restart= --pull= --device= --cap-add= --cap-drop= --security-opt= --add-host= --pid= --ipc= --shm-size= --tmpfs= --ulimit= --file= --profile= --project-name= --context= --rm';

/** `folder:/inside`, where the first part is a path and not the name of a volume. */
const WRITABLE_MOUNT = /^((?:[./~]|[a-z]:[\\/])[^:]*):(\/[^:]*)(?::(?!.*\bro\b).*)?$/i;

function container(call: Call): Value | void {
  let rest = call.options(CONTAINER_OPTIONS, true).operands;
  if (rest[0] === 'compose' || rest[0] === 'container')
    rest = parseOptions(rest.slice(1), CONTAINER_OPTIONS, true).operands;
  const destination = rest[0] === 'cp' ? rest.at(-1)! : '-';
  if (destination !== '-' && !remoteHost(destination)) return call.write(destination, 'replace');
  if (rest[0] !== 'exec' && rest[0] !== 'run') return writesOutputs(call);
  const options = parseOptions(rest.slice(1), CONTAINER_OPTIONS, true);
  const command = call.last(options.operands.length - 1);
  if (command[0]?.text.startsWith('-')) return;
  const mounts = options.values('-v', '--volume').flatMap((volume) => {
    const [, outer, inner] = WRITABLE_MOUNT.exec(volume) ?? [];
    return outer && inner ? [{ inner: call.path(inner), outer: call.path(outer) }] : [];
  });
  const place = mounts.length > 0 && { mounts, cwd: call.path(options.value('-w', '--workdir') ?? UNKNOWN) };
  return call.start(command, call.child({ remote: true, shell: 'bash', ...place }));
}

export const remoteProgram = table<Handler>(() => ({
  'ssh plink mosh': ssh,
  'scp pscp': (call) => {
    const options = call.options('-i= -P= -o= -F= -J= -l= -c= -S=');
    copyBetweenHosts(call, options.operands, options.has('-r'));
  },
  rsync,
  'sftp ftp lftp tftp': (call) => {
    const options = call.options('-i= -P= -o= -F= -b= -u= -e= -c=');
    const script = [call.stdin?.text, ...options.values('-e', '-c')].join('\n');
    const mirrored = /\bmirror\b(?=.*--delete)(?=.* (?:-R|--reverse)\b)[^;\n]* ([^\s;]+)/.exec(
      script.slice(0, 1000),
    )?.[1];
    if (mirrored) call.run.deletesThere = [call.path(mirrored)];
    const sent = [...script.matchAll(/\bm?put +([^\s;]+)/g)].map(([, path]) => call.read(path!));
    return options.operands[0] ? call.connect(options.operands[0], 'ssh', sent) : undefined;
  },
  'aws gsutil rclone azcopy': cloudCopy,
  gcloud,
  'nc ncat netcat telnet': netcat,
  socat,
  'docker podman nerdctl docker-compose': container,
  'kubectl oc': (call) => {
    const options = call.options('-n= -c= -f= --namespace= --context= --filename=');
    const { operands, afterDashes = [] } = options;
    for (const url of options.values('-f', '--filename').filter(isUrl)) call.connect(url, 'web');
    return operands[0] === 'exec'
      ? call.start(call.last(afterDashes.length), call.child({ remote: true, shell: 'bash' }))
      : undefined;
  },
  heroku: (call) => {
    const [verb, ...command] = call.options('-a= -r= --app= --remote=').operands;
    return verb === 'run' ? call.shell('bash', literal(command.join(' ')), { remote: true }) : undefined;
  },
  gh: (call) => {
    const [noun, verb, ...paths] = call.options('-d= -f= --desc= --filename=').operands;
    if (noun === 'api') return { text: UNKNOWN, untrusted: { origin: 'download', host: 'api.github.com' } };
    if (noun !== 'gist' || verb !== 'create') return undefined;
    call.connect('gist.github.com', 'web', [call.input(paths)]);
    return literal(UNKNOWN);
  },
}));
