// What differs between two versions of one project's sources.
import type { AgentId } from '../agents.ts';
import { contentHash } from '../repo/manifest.ts';
import type { LayeredFile, Origin, Skill, SourceFile, Sources } from './model.ts';

export type ChangedKind = 'rule' | 'skill' | 'agent' | 'lesson' | 'hook' | 'script' | 'eval' | 'policy';

export interface SourceChange {
  kind: ChangedKind;
  name: string;
  /** `moved` is the same content in another layer. */
  change: 'added' | 'changed' | 'removed' | 'moved';
  origin: Origin;
  /** It holds code that will run on the user's machine. */
  runsCode: boolean;
}

interface Item extends Omit<SourceChange, 'change'> {
  key: string;
  /** Everything about it that reaches an agent. */
  content: string;
  code: string;
}

const CODE_FILE = /^(scripts|hooks|bin)\/|\.([cm]?[jt]s|py|rb|pl|php|lua|(ba|z)?sh|fish|psm?1|cmd|bat|vbs|exe|jar)$/i;
// Claude Code runs !`command`, and a fence opened with ```!, as it loads a skill.
const INLINE_COMMAND = /!`[^`]+`|```![^]*?(?:```|$)/g;
const fingerprint = ({ path, bytes, executable }: SourceFile): string => `${path} ${executable} ${contentHash(bytes)}`;

/** What a skill can get run: its scripts, the hooks in its front matter, and the commands in its text. */
function skillCode({ frontMatter, body, sideFiles }: Skill): string {
  const scripts = sideFiles.filter(
    ({ path, bytes, executable }) =>
      executable || CODE_FILE.test(path) || String.fromCharCode(...bytes.subarray(0, 2)) === '#!',
  );
  const hooks = frontMatter.hooks ? [JSON.stringify(frontMatter.hooks)] : [];
  return [...scripts.map(fingerprint), ...hooks, ...(body.match(INLINE_COMMAND) ?? [])].join();
}

function comparableItems(sources: Sources, agents: readonly AgentId[]): Item[] {
  const item = (kind: ChangedKind, name: string, origin: Origin, content: unknown, code: string = ''): Item => {
    const perLayer = kind === 'policy' || name === 'hooks.json';
    return {
      kind,
      name,
      origin,
      key: `${kind}/${name}/${perLayer ? origin.layer : ''}`,
      content: JSON.stringify(content),
      code,
      runsCode: code !== '',
    };
  };
  const files = (kind: ChangedKind, list: readonly LayeredFile[]): Item[] =>
    list.map((file) =>
      item(
        kind,
        file.path,
        file.origin,
        fingerprint(file),
        kind === 'hook' || kind === 'script' ? fingerprint(file) : '',
      ),
    );
  return [
    ...sources.rules.flatMap(({ name, origin, mode, description, globs, body, agents: only }) => {
      const receivers = agents.filter((agent) => only?.includes(agent) ?? true);
      return receivers.length > 0 ? [item('rule', name, origin, [mode, description, globs, body, receivers])] : [];
    }),
    ...sources.skills.map((skill) =>
      item(
        'skill',
        skill.name,
        skill.origin,
        [skill.frontMatter, skill.body, skill.sideFiles.map(fingerprint)],
        skillCode(skill),
      ),
    ),
    ...sources.subagents.map(({ origin, ...subagent }) => item('agent', subagent.name, origin, subagent)),
    ...files('lesson', sources.lessons),
    ...files('hook', sources.hooks),
    ...files('script', sources.scripts),
    ...files('eval', sources.evals),
    ...files('policy', sources.policies),
  ];
}

export function changesBetween(before: Sources, after: Sources, agents: readonly AgentId[]): SourceChange[] {
  const old = new Map(comparableItems(before, agents).map((item) => [item.key, item]));
  const changes: SourceChange[] = [];
  for (const { key, kind, name, origin, content, code } of comparableItems(after, agents)) {
    const was = old.get(key);
    old.delete(key);
    const change = !was
      ? 'added'
      : was.content !== content
        ? 'changed'
        : was.origin.layer !== origin.layer
          ? 'moved'
          : undefined;
    if (change) changes.push({ kind, name, origin, change, runsCode: code !== '' && code !== was?.code });
  }
  return [
    ...changes,
    ...[...old.values()].map(({ kind, name, origin }): SourceChange => ({
      kind,
      name,
      origin,
      change: 'removed',
      runsCode: false,
    })),
  ];
}

/** Whether an agent in the repo would notice the change. */
export function affectsRepo({ kind, change }: SourceChange): boolean {
  return kind !== 'eval' && change !== 'moved';
}

/** Such as `rule scope changed, skill pr added and 2 more`. */
export function summariseChanges(changes: readonly SourceChange[]): string {
  const named = changes.slice(0, 3).map(({ kind, name, change }) => `${kind} ${name} ${change}`);
  return named.join(', ') + (changes.length > 3 ? ` and ${changes.length - 3} more` : '');
}
