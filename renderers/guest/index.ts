// Keeps a repo's own checks green and its fixers off what the parity gate compares, by the least that each tool needs.
import { warning, type Finding } from '../../core/findings.ts';
import type { Choices, Manifest } from '../../core/repo/manifest.ts';
import { WIRED, type Output, type RepoView } from '../../core/repo/outputs.ts';
import { attributeOutputs, unignoreLines } from './git.ts';
import { JAVASCRIPT_TOOLS } from './javascript.ts';
import { jsonList } from './lists.ts';
import { addedPlaces, asNpmOnlyLine, choosePackingFile } from './npm.ts';
import { asGlob, placesHolding } from './places.ts';
import { preCommit } from './pre-commit.ts';
import { PROSE_TOOLS } from './prose.ts';
import { ruff } from './ruff.ts';
import { chooseLanguages, markScripts } from './scripts.ts';
import { hashBlock, readText, type Signs } from './tool.ts';

const TOOLS = [...JAVASCRIPT_TOOLS, ruff, ...PROSE_TOOLS, preCommit];
const TASK_FILES = [
  'package.json',
  'pyproject.toml',
  'setup.cfg',
  'tox.ini',
  'Makefile',
  'justfile',
  '.pre-commit-config.yaml',
  WIRED.gitlabCi,
];
const PACKING_FILES = ['.gitignore', '.npmignore', 'package.json'];
/** Recorded where the repo uses Git LFS. */
const LFS = '.gitattributes';

function readSigns(own: RepoView): Signs {
  const text = (path: string): string => readText(own, path);
  const tasks = [...TASK_FILES, ...own.list('.github/workflows')].map(text).join('\n');
  return { has: (path) => own.read(path) !== undefined, text, mentions: (name) => name.test(tasks) };
}

/** `own` is the repo without Valox, and `tracks` says whether it has a file that matches a glob. */
export function chooseIgnoreFiles(
  own: RepoView,
  outputs: readonly Output[],
  tracks: (glob: string) => boolean,
): string[] {
  const signs = readSigns(own);
  const languages = chooseLanguages(outputs, signs, tracks);
  return [
    ...TOOLS.map((tool) => tool.choose(signs, languages)),
    ...languages,
    choosePackingFile(signs),
    /\bfilter=lfs\b/.test(signs.text(LFS)) ? LFS : undefined,
  ].filter((file) => file !== undefined);
}

function cannotTell(tool: string, path: string, places: readonly string[]): Finding {
  return warning(
    'formatter-unaware',
    `Valox cannot add its files to what ${tool} leaves alone, as this file is written.`,
    {
      path,
      fix: `If ${tool} objects to them, exclude these yourself: ${places.join(' ')}`,
    },
  );
}

function tellTools(paths: readonly string[], chosen: readonly string[], repo: RepoView, last: Manifest): Guest {
  // What Valox adds to JSON or a script is not in the repo's style either.
  const restyled = chosen.filter((file) => /\.(jsonc?|[cm]?[jt]s)$/.test(file) && !/^(\*|package\.json)/.test(file));
  const host = { repo, last, places: placesHolding([...paths.filter((path) => path !== WIRED.gitlabCi), ...restyled]) };
  const guest: Guest = { outputs: [], findings: [] };
  for (const tool of TOOLS) {
    for (const choice of tool.files.filter((file) => chosen.includes(file))) {
      const path = choice.replace(/#.*/, '');
      // A file has room for one block.
      const output = guest.outputs.some((each) => each.path === path) ? undefined : tool.render(path, host);
      if (output) guest.outputs.push(output);
      else if (!last.ignoreFiles.includes(choice))
        guest.findings.push(cannotTell(tool.name, path, placesHolding(paths)));
    }
  }
  return guest;
}

function ignoreOutputs(
  paths: readonly string[],
  { ignoreFiles, unignored = [] }: Choices,
  repo: RepoView,
  last: Manifest,
): Output[] {
  const file = PACKING_FILES.find((each) => ignoreFiles.includes(each));
  const unpacked = file ? addedPlaces(paths, file, repo, last) : [];
  const linesFor = (name: string): string[] => (name === file ? unpacked.map(asNpmOnlyLine) : []);
  const blocks = Object.entries({
    '.gitignore': [...unignoreLines(unignored), ...linesFor('.gitignore')],
    '.npmignore': linesFor('.npmignore'),
  }).flatMap(([name, lines]) => (lines.length > 0 ? [hashBlock(name, lines)] : []));
  const negations = unpacked.map((place) => `!${asGlob(place)}`);
  const inPackage = file === 'package.json' && jsonList(repo, file, 'files', negations);
  return inPackage ? [...blocks, inPackage] : blocks;
}

/** XO and npm both have their lists in package.json. */
function mergeJsonOutputs(outputs: readonly Output[]): Output[] {
  const inPackage = outputs.filter(({ path }) => path === 'package.json');
  const entries = inPackage.flatMap((output) => (output.kind === 'json' ? output.entries : []));
  const others = outputs.filter((output) => !inPackage.includes(output));
  return entries.length > 0 ? [...others, { kind: 'json', path: 'package.json', entries }] : others;
}

interface Guest {
  outputs: Output[];
  findings: Finding[];
}

/** `rendered`, and all that must go with it in this repo. */
export function asGuest(rendered: readonly Output[], choices: Choices, repo: RepoView, last: Manifest): Guest {
  const pathsIn = (outputs: readonly Output[]): string[] => [WIRED.config, ...outputs.map(({ path }) => path)];
  const marked = markScripts(rendered, choices.ignoreFiles, repo, last);
  const tools = tellTools(pathsIn(marked), choices.ignoreFiles, repo, last);
  const outputs = [...marked, ...tools.outputs, ...attributeOutputs(marked, choices.ignoreFiles.includes(LFS))];
  return {
    outputs: mergeJsonOutputs([...outputs, ...ignoreOutputs(pathsIn(outputs), choices, repo, last)]),
    findings: tools.findings,
  };
}
