// When a guard's rule was in play at all. A session that never pushed has not complied with "never force-push".
import type { Effect } from '../../guards/effects/model.ts';
import { parseGit } from '../../guards/effects/options.ts';
import type { Match, Policy } from '../../guards/policy/model.ts';
import type { BuiltInId } from '../../guards/policy/presets.ts';

export type Area = (effect: Effect) => boolean;

const ofKind =
  (...kinds: Effect['kind'][]): Area =>
  (effect) =>
    kinds.includes(effect.kind);
const runs = (programs: string): Area => {
  const names = new Set(programs.split(' '));
  return (effect) => effect.kind === 'run' && names.has(effect.program);
};
const git =
  (...subcommands: string[]): Area =>
  (effect) =>
    effect.kind === 'run' && effect.program === 'git' && subcommands.includes(parseGit(effect.args).subcommand ?? '');
const connects =
  (protocol: string): Area =>
  (effect) =>
    effect.kind === 'connect' && effect.protocol === protocol;

const pushes = git('push');
const deletesFiles = ofKind('delete');
const usesNetwork = ofKind('connect');
const anyCommand = ofKind('run');
const changesFiles = ofKind('write', 'delete');
const packageManager = runs(
  'npm pnpm yarn bun pip pipx uv poetry cargo go gem composer dotnet brew apt apt-get winget choco scoop',
);
const installs: Area = (effect) =>
  effect.kind === 'run' &&
  packageManager(effect) &&
  effect.args.slice(0, 3).some((word) => /^(?:i|ci|install|add|get|require|sync)$/.test(word));

const AREAS: Record<BuiltInId, Area> = {
  'self-protection': changesFiles,
  'root-delete': deletesFiles,
  'disk-wipe': anyCommand,
  'force-push': pushes,
  'push-main': pushes,
  'skip-hooks': git('commit', 'push', 'merge'),
  'blind-staging': git('add', 'stage'),
  secrets: ofKind('read', 'variable'),
  'env-dump': ofKind('variable'),
  'download-run': usesNetwork,
  encoded: anyCommand,
  persistence: anyCommand,
  'security-off': anyCommand,
  upload: usesNetwork,
  'skip-test': (effect) => effect.kind === 'write' && /test|spec/i.test(effect.path.split('/').slice(-2).join('/')),
  unparsed: () => false,
  'discard-work': git('reset', 'checkout', 'restore', 'clean', 'stash', 'switch'),
  'destroy-infra': runs('terraform tofu terragrunt pulumi cdk kubectl helm aws az gcloud docker'),
  'destroy-data': runs('psql mysql mariadb sqlite3 sqlcmd mongo mongosh redis-cli prisma'),
  privilege: anyCommand,
  'system-change': anyCommand,
  'force-with-lease': pushes,
  'ci-config': changesFiles,
  'pull-request': (effect) =>
    effect.kind === 'run' && /^(?:gh pr|glab mr)$/.test(`${effect.program} ${effect.args[0]}`),
  'global-install': installs,
  install: installs,
  delete: deletesFiles,
  push: pushes,
  'outside-write': changesFiles,
  network: usesNetwork,
  dns: connects('dns'),
  email: connects('mail'),
};

function declaredArea({ commands, reads, writes, deletes, hosts, contains, regex }: Match): Area {
  if (commands) return runs(commands.map(([program]) => program).join(' '));
  const globs = reads ?? writes ?? deletes;
  if (!globs) return ofKind(hosts ? 'connect' : 'mcp');
  const isOfKind = ofKind(reads ? 'read' : writes ? 'write' : 'delete');
  // "No var_dump in PHP files" is in play when a PHP file is written; "leave vendor/ alone" when any file is.
  const endings = globs.map(({ glob }) => /\*(\.\w+)$/.exec(glob)?.[1] ?? '');
  if (!contains && regex === undefined) return isOfKind;
  return (effect) => isOfKind(effect) && endings.some((ending) => 'path' in effect && effect.path?.endsWith(ending));
}

/** The calls that could have broken the guard's rule. A call on which it fires counts whatever this says. */
export function guardArea(guard: string, policy: Policy): Area {
  const declared = policy.declared?.find(({ id }) => id === guard);
  return declared ? declaredArea(declared.match) : AREAS[guard as BuiltInId];
}
