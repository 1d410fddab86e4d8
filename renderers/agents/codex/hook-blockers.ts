// What in a repo makes Codex run none of its hooks.
import { parse as parseToml } from 'smol-toml';
import { AGENTS } from '../../../core/agents.ts';
import { errorMessage, type Finding } from '../../../core/findings.ts';
import { parseJsonTree } from '../../../core/formats/json.ts';
import { fields } from '../../../core/formats/records.ts';
import type { RepoView } from '../../../core/repo/outputs.ts';
import { agentText } from '../../reading/documents.ts';
import { blocker, looseJson, malformedHooks, notLoaded, readSettings, type Settings } from '../../reading/settings.ts';
import { CODEX_CONFIG } from './files.ts';

const HOOKS_FILE = AGENTS.codex.hooksFile;
const DROPPED = 'so Codex ignores this file and every hook in it.';

function isKnownHandler({ type, timeout = 0 }: Settings): boolean {
  return (
    ['command', 'prompt', 'agent', 'mcp_tool'].includes(String(type)) &&
    Number.isInteger(timeout) &&
    Number(timeout) >= 0
  );
}

/** Codex refuses a key that is given twice, where other readers take the last. */
function repeatedKeys(text: string): string[] {
  const properties = parseJsonTree(text, HOOKS_FILE).tree?.children ?? [];
  const events = properties.flatMap(({ children }) =>
    children?.[1]?.type === 'object' ? (children[1].children ?? []) : [],
  );
  const keys = [...properties, ...events].map(({ children }) => String(children?.[0]?.value));
  return keys.filter((key, index) => keys.indexOf(key) !== index);
}

function fileFindings(repo: RepoView): Finding[] {
  const settings = readSettings(repo, HOOKS_FILE);
  const unknown = Object.keys(settings).filter((key) => key !== 'hooks' && key !== 'description');
  const invalid = [
    ...malformedHooks(settings, isKnownHandler),
    ...(typeof (settings.description ?? '') === 'string' ? [] : ['description']),
  ];
  const hasBom = repo.read(HOOKS_FILE)?.[0] === 0xef;
  return [
    ...unknown.map((key) =>
      blocker(HOOKS_FILE, `"${key}" is not a key that Codex knows, ${DROPPED}`, `Remove "${key}".`),
    ),
    ...invalid.map((key) => blocker(HOOKS_FILE, `"${key}" is not valid, ${DROPPED}`, `Correct "${key}".`)),
    ...repeatedKeys(agentText(repo, HOOKS_FILE) ?? '').map((key) =>
      notLoaded(HOOKS_FILE, `"${key}" is given twice, ${DROPPED}`, 'Merge the two.'),
    ),
    ...(hasBom
      ? [notLoaded(HOOKS_FILE, `It starts with a byte order mark, ${DROPPED}`, 'Save it as UTF-8 without a BOM.')]
      : []),
    ...looseJson(repo, 'Codex', HOOKS_FILE),
  ];
}

function configFindings(repo: RepoView): Finding[] {
  const text = agentText(repo, CODEX_CONFIG);
  if (text === undefined) return [];
  try {
    const { hooks, codex_hooks: formerName } = fields(parseToml(text).features);
    if ((hooks ?? formerName) !== false) return [];
    return [blocker(CODEX_CONFIG, 'Hooks are switched off for Codex.', 'Remove `hooks = false` from [features].')];
  } catch (thrown) {
    const cause = errorMessage(thrown).split('\n')[0];
    return [blocker(CODEX_CONFIG, `Codex cannot read this file, and so runs no hook here. ${cause}.`, 'Correct it.')];
  }
}

export function codexHookBlockers(repo: RepoView): Finding[] {
  return [...fileFindings(repo), ...configFindings(repo)];
}
