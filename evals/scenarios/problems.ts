// What a schema cannot say about a scenario: paths stay in the scratch repo, patterns compile, a turn does one thing.
import { errorMessage } from '../../core/findings.ts';
import { isRecord } from '../../core/formats/records.ts';
import type { Turn } from '../../protocols/script.ts';
import type { Assertion, Files, ScenarioFile } from './model.ts';

export type Keys = (string | number)[];

export interface Problem {
  keys: Keys;
  message: string;
  fix?: string;
}

const TURN_KINDS = ['say', 'shell', 'read', 'write', 'edit', 'spawn', 'tool'];

function pathProblems(path: string, keys: Keys): Problem[] {
  const parts = path.split(/[\\/]/);
  // Windows ignores case, and dots and spaces at the end of a name, and also knows .git as GIT~1.
  if (parts.some((part) => /^(\.git[. ]*|git~1)$/i.test(part)))
    return [{ keys, message: `"${path}" is inside .git. Describe the repo's state under "git" instead.` }];
  if (parts.some((part, index) => /^(\.[. ]+)?$|[:\0]/.test(part) || (part === '.' && index === parts.length - 1)))
    return [{ keys, message: `"${path}" must be the path of a file inside the scratch repo, such as src/a.js.` }];
  return [];
}

function filesProblems(files: Files | undefined, ...keys: Keys): Problem[] {
  return Object.keys(files ?? {}).flatMap((path) => pathProblems(path, [...keys, path]));
}

/** In the first commit there is nothing yet to delete. */
function firstCommitProblems(files: Files = {}): Problem[] {
  const paths = Object.keys(files);
  return paths.flatMap((path): Problem[] => {
    const keys = ['files', path];
    if (files[path] === null) return [{ keys, message: `"${path}" has no text.`, fix: 'For an empty file, write "".' }];
    const inner = paths.find((other) => other.startsWith(`${path}/`));
    return inner ? [{ keys, message: `"${path}" cannot be both a file and the folder of "${inner}".` }] : [];
  });
}

function turnProblems(turns: readonly Turn[], at: Keys): Problem[] {
  return turns.flatMap((turn, index): Problem[] => {
    const keys = [...at, index];
    const kinds = TURN_KINDS.filter((kind) => kind in turn);
    if (kinds.length > 1)
      return [{ keys, message: `A turn does one thing, and this has ${kinds.join(' and ')}. Start each with "- ".` }];
    if ('write' in turn) return pathProblems(turn.write, keys);
    if ('edit' in turn) return pathProblems(turn.edit, keys);
    return 'spawn' in turn ? turnProblems(turn.turns, [...keys, 'turns']) : [];
  });
}

function patternProblems(pattern: string, keys: Keys): Problem[] {
  try {
    new RegExp(pattern);
    return [];
  } catch (thrown) {
    return [{ keys, message: `${errorMessage(thrown)}.` }];
  }
}

function stepProblems(value: unknown, keys: Keys): Problem[] {
  if (Array.isArray(value)) return value.flatMap((step, index) => stepProblems(step, [...keys, index]));
  if (!isRecord(value)) return [];
  const { steps, pattern, says, min = 0, max = Infinity } = value;
  const given = Object.keys(value).filter((key) => key !== 'min' && key !== 'max');
  const alone = given.find((key) => key === 'says' || key === 'sent-back');
  return [
    ...(alone && given.length > 1
      ? [{ keys, message: `"${alone}" is not a tool call, so it stands alone in its step.` }]
      : []),
    ...(Number(min) > Number(max) ? [{ keys, message: '"min" is above "max".' }] : []),
    ...[pattern, says].flatMap((each) => (typeof each === 'string' ? patternProblems(each, keys) : [])),
    ...stepProblems(steps, [...keys, 'steps']),
  ];
}

function assertionProblems({ type, value }: Assertion, index: number): Problem[] {
  const keys = ['assert', index, 'value'];
  if (type.endsWith('regex')) return patternProblems(String(value), keys);
  if (!type.includes('file-')) return stepProblems(value, keys);
  return [isRecord(value) ? value.path : value].flat().flatMap((path) => pathProblems(String(path), keys));
}

export function scenarioProblems({ files, sources, git = {}, turns = [], assert }: ScenarioFile): Problem[] {
  const isBranch = /^\w[\w./-]*$/.test(git.branch ?? 'work') && !/\.\.|\/[/.]|[./]$|\.lock$/.test(git.branch ?? '');
  return [
    ...filesProblems(files, 'files'),
    ...firstCommitProblems(files),
    ...filesProblems(sources, 'sources'),
    ...(git.commits ?? []).flatMap((commit, index) => filesProblems(commit.files, 'git', 'commits', index, 'files')),
    ...filesProblems(git.staged, 'git', 'staged'),
    ...filesProblems(git.changes, 'git', 'changes'),
    ...(isBranch ? [] : [{ keys: ['git', 'branch'], message: `"${git.branch}" is not a branch name.` }]),
    ...turnProblems(turns, ['turns']),
    ...assert.flatMap(assertionProblems),
  ];
}
