// Every lesson of a platform's work tree and of this machine, with the hook's own matcher over them.
import { join } from 'node:path';
import { listProjects } from '../../authoring/platform.ts';
import {
  projectLayers,
  readWorkTree,
  resolveProject,
  workTreeLayers,
  type WorkTree,
} from '../../authoring/work-tree.ts';
import { cached } from '../../core/cached.ts';
import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import { indexLessons } from '../../core/lessons/compile.ts';
import { createMatcher } from '../../core/lessons/matcher.ts';
import type { Hit, Lesson, Passage, Trigger } from '../../core/lessons/model.ts';
import { lessonName, parseLesson } from '../../core/lessons/parse.ts';
import { callPassage, outputPassage, promptPassage } from '../../core/lessons/passage.ts';
import type { Computer } from '../../core/computer.ts';
import { layerName } from '../../core/sources/layers.ts';
import type { LayeredFile } from '../../core/sources/model.ts';
import { resolveSources } from '../../core/sources/resolve.ts';
import type { TranscriptEvent } from '../../core/transcripts/model.ts';
import { listFolder } from '../../host/files.ts';
import { readMachineLayer } from '../../wiring/clone/machine-layer.ts';
import type { Session } from '../transcripts/scan.ts';

// Generous, so that a busy machine cannot fail a test.
const PATTERN_MILLISECONDS = 1000;

export interface Entry extends Lesson {
  /** Absent for a lesson that is no one project's own. */
  project?: string;
  /** Whether a project is kept from it, by an exclusion or by not taking its group. */
  isKeptFrom: (project: string) => boolean;
  /** Its file cannot be parsed, so it never fires. */
  broken?: boolean;
}

export interface Catalogue {
  platform: string;
  lessons: Entry[];
  findings: Finding[];
  /** The lessons that fire on a passage in a project. Where the project is unknown, any lesson may. */
  match(passage: Passage, project: string | undefined): { lesson: Entry; hits: Hit[] }[];
  /** The session's project, if it is certain. */
  projectOf(session: Session): string | undefined;
  /** Patterns that have run out of time so far. */
  slowPatterns(): Finding[];
}

export function reaches(lesson: Entry, project: string | undefined): boolean {
  return project === undefined || ((lesson.project ?? project) === project && !lesson.isKeptFrom(project));
}

export function lessonTriggers({ keywords, patterns, tools }: Lesson): Trigger[] {
  const all = (kind: Trigger['kind'], values: string[]): Trigger[] => values.map((value) => ({ kind, value }));
  return [...all('keyword', keywords), ...all('pattern', patterns), ...all('tool', tools)];
}

export function triggerLabel({ kind, value }: Trigger): string {
  return `${kind} "${value}"`;
}

/** What the hook would have matched for this event. A subagent's prompt has been seen already, in its parent's call. */
export function transcriptPassages(event: TranscriptEvent, clean: (text: string) => string = String): Passage[] {
  if (event.kind !== 'call')
    return event.kind === 'prompt' && !event.subagent ? [promptPassage(clean(event.text))] : [];
  // A blocked call printed nothing: its result is the reason.
  const output = event.outcome === 'blocked' ? undefined : outputPassage(event.call, event.result, clean);
  return [callPassage(event.call, clean), ...(output ? [output] : [])];
}

/** The paths in the platform's groups and shared/ that a project does not get. */
function missedPaths(tree: WorkTree, project: string): Set<string> {
  const taken = new Set(projectLayers(tree, project).layers.map(({ root }) => root));
  const untaken = [...tree.groups.values()].filter(({ root }) => !taken.has(root));
  return new Set([
    ...untaken.flatMap(({ root, files }) => files.map(({ path }) => `${root}/${path}`)),
    ...resolveProject(tree, project).excluded.map(({ origin }) => origin.path),
  ]);
}

function lessonFiles(
  tree: WorkTree,
  computer: Computer,
): Map<string, [file: LayeredFile, project: string | undefined]> {
  const machineProjects = listFolder(join(computer.valoxHome, 'machine', 'projects')).map(({ name }) => name);
  const groups = [
    ...workTreeLayers(tree).map((layer) => {
      const project = layer.kind === 'project' ? layerName(layer) : undefined;
      const files = layer.files.filter(({ path }) => path.startsWith('lessons/'));
      return { project, sources: resolveSources([{ ...layer, files }]).sources };
    }),
    ...[undefined, ...machineProjects].map((project) => ({ project, ...readMachineLayer(computer, project) })),
  ];
  const files = new Map<string, [LayeredFile, string | undefined]>();
  for (const { project, sources } of groups) {
    for (const file of sources.lessons) if (!files.has(file.origin.path)) files.set(file.origin.path, [file, project]);
  }
  return files;
}

export function readCatalogue(platform: string, computer: Computer): Catalogue {
  const findings: Finding[] = [];
  const tree = readWorkTree(platform);
  const missedBy = cached((project: string) => missedPaths(tree, project));
  const lessons = [...lessonFiles(tree, computer).values()].flatMap(([file, project]): Entry[] => {
    const parsed = parseLesson(file);
    const name = lessonName(file);
    findings.push(...parsed.findings);
    const isKeptFrom = (other: string): boolean => missedBy(other).has(file.origin.path);
    if (parsed.value) return [{ ...parsed.value, project, isKeptFrom }];
    const nothing = { active: false, keywords: [], patterns: [], tools: [], body: '' };
    return name === undefined ? [] : [{ name, origin: file.origin, project, isKeptFrom, broken: true, ...nothing }];
  });
  // Two projects may each have a lesson of one name, so the index knows them by path.
  const index = indexLessons(lessons.map((lesson) => ({ ...lesson, name: lesson.origin.path })));
  const matcher = createMatcher(index, PATTERN_MILLISECONDS);
  const byPath = new Map(lessons.map((lesson) => [lesson.origin.path, lesson]));
  const projects = new Set(listProjects(platform));
  return {
    platform,
    lessons,
    findings,
    match: (passage, project) =>
      matcher
        .match(passage)
        .map(({ name, hits }) => ({ lesson: byPath.get(name)!, hits }))
        .filter(({ lesson }) => reaches(lesson, project)),
    projectOf: ({ repo }) => (repo && (repo.wired || projects.has(repo.name)) ? repo.name : undefined),
    slowPatterns: () =>
      [...matcher.stalled].map(({ lesson, written }) =>
        warning('slow-pattern', `The pattern "${written}" ran out of time and was given up, as the hook would.`, {
          path: index.names[lesson],
          fix: 'Remove its nested or overlapping repeats, or use keywords.',
        }),
      ),
  };
}

export function requireLessons({ platform, lessons, findings }: Catalogue): void {
  if (lessons.some(({ active }) => active)) return;
  throw new ValoxError(
    `The platform at ${platform} has no active lessons.`,
    'Write one as shared/lessons/NAME.md, with "match: keywords:" in its front matter.',
    findings,
  );
}
