// The skills of a repo, and a plugin's commands as skills that only a person starts.
import { posix } from 'node:path';
import { withHeaderLines } from '../../../core/formats/front-matter-edit.ts';
import { splitFrontMatter } from '../../../core/formats/front-matter.ts';
import { SKILL_FILE } from '../../../core/sources/skill.ts';
import { copyFiles, readText, subfolder, textFile, type Folder, type Part } from './folder.ts';

const NOT_FOR_USE = /(^|\/)(node_modules|tests?|fixtures|examples|templates?)\//;
const REPO_CLUTTER = /^(\.[^/]+|tests?|node_modules)(\/|$)/;

/** `homes` are the folders meant for skills. Only when they hold none is the rest of the repo searched. */
function skillFolders({ paths }: Folder, homes: readonly string[]): string[] {
  const all = paths.filter((path) => posix.basename(path).toLowerCase() === SKILL_FILE.toLowerCase());
  const atHome = all.filter((path) => homes.some((home) => path.startsWith(`${home}/`)));
  const elsewhere = all.filter((path) => !NOT_FOR_USE.test(path));
  // A repo often keeps a copy of each skill in the dot-folder of each agent.
  const visible = elsewhere.filter((path) => !path.startsWith('.'));
  const folders = ([atHome, visible, elsewhere].find((found) => found.length > 0) ?? []).map((path) =>
    posix.dirname(path),
  );
  if (folders.includes('.')) return ['.'];
  return folders.filter((folder) => !folders.some((outer) => folder.startsWith(`${outer}/`)));
}

/** `rootName` is for a repo that is itself one skill. */
export function skillParts(folder: Folder, homes: readonly string[], rootName: string): Part[] {
  return skillFolders(folder, homes).map((path) => {
    const name = path === '.' ? rootName : posix.basename(path);
    const skill = subfolder(folder, path);
    const paths = path === '.' ? skill.paths.filter((each) => !REPO_CLUTTER.test(each)) : skill.paths;
    return { kind: 'skills', name, files: () => copyFiles(skill, paths, `skills/${name}`) };
  });
}

function commandAsSkill(text: string, name: string): string {
  const lines = new Map([
    ['name', `name: ${JSON.stringify(name)}`],
    ['disable-model-invocation', 'disable-model-invocation: true'],
  ]);
  return splitFrontMatter(text)
    ? withHeaderLines(text, lines)
    : `---\n${[...lines.values()].join('\n')}\n---\n\n${text}`;
}

export function commandPart(folder: Folder, path: string, name: string): Part {
  const files = (): ReturnType<Part['files']> => [
    textFile(`skills/${name}/${SKILL_FILE}`, commandAsSkill(readText(folder, path) ?? '', name)),
  ];
  return { kind: 'skills', name, files };
}
