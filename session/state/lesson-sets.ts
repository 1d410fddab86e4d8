// The compiled lessons in force: those of the repo or plugin, and the machine layer's.
import { join } from 'node:path';
import { bodyFile, INDEX_FILE, type LessonIndex } from '../../core/lessons/model.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { exists, listFiles, readState, readText, stat, writeFile } from '../../host/files.ts';
import { BUILD } from '../../host/self.ts';
import type { HookContext } from '../call/context.ts';

export interface LessonSet {
  index: LessonIndex;
  /** Where a lesson's text lies. */
  pathOf(name: string): string;
}

function readSet(folder: string): LessonSet[] {
  const path = join(folder, INDEX_FILE);
  const index = readState<LessonIndex>(path);
  if (index?.version !== 1) return [];
  return [{ index, pathOf: (name) => join(folder, bodyFile(name)) }];
}

/** The machine layer has no sync step, so its lessons are compiled when one of their files has changed. */
async function machineSet(context: HookContext): Promise<LessonSet[]> {
  const { computer } = context;
  const project = context.wired?.project;
  const layer = join(computer.valoxHome, 'machine');
  const folders = [join(layer, 'lessons'), ...(project ? [join(layer, 'projects', project, 'lessons')] : [])];
  const files = folders.filter(exists).flatMap((folder) => listFiles(folder).map((path) => join(folder, path)));
  if (files.length === 0) return [];
  const stamps = files
    .map((path) => [path, stat(path)] as const)
    .map(([path, now]) => `${path} ${now?.size} ${now?.mtimeMs}`);
  const stamp = stamps.join('\n');
  const cache = join(computer.valoxHome, 'cache', 'lessons', BUILD.id, project ? `project-${project}` : 'unwired');
  if (readText(join(cache, 'stamp')) !== stamp) {
    const { compileLessons } = await import('../../core/lessons/compile.ts');
    const { readMachineLayer } = await import('../../wiring/clone/machine-layer.ts');
    const { outputs } = compileLessons(readMachineLayer(computer, project).sources.lessons);
    if (outputs.length === 0) writeFile(join(cache, INDEX_FILE), '{}');
    for (const { path, content } of outputs) writeFile(join(cache, path.slice(WIRED.folder.length)), content);
    writeFile(join(cache, 'stamp'), stamp);
  }
  return readSet(cache);
}

export async function lessonSets(context: HookContext): Promise<LessonSet[]> {
  return [...readSet(context.dataFolder), ...(await machineSet(context))];
}
