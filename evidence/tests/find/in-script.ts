import type { Run } from '../../../guards/effects/model.ts';
import { resolvePath } from '../../../guards/effects/paths.ts';
import { runWords } from '../../../guards/programs/words.ts';
import { pathWithin } from '../../journal/entries.ts';
import { parentFolder } from '../folders.ts';
import type { TestRun } from '../model.ts';
import { bodyRuns, inBody, opaque, OWN_PROGRAM, ownProgram, works, type Search } from './body.ts';
import { taskBody } from './task-bodies.ts';
import { TEST_SCRIPT } from './usual-command.ts';

export function inScript(run: Run, folder: string, search: Search): TestRun | undefined {
  const at = /^((ba|z|da)?sh|pwsh|powershell)$/.test(run.program) ? run.args.findIndex((arg) => arg[0] !== '-') : -1;
  const full =
    at < 0
      ? run.path
      : resolvePath(run.args[at]!, { os: /^[a-z]:/i.test(run.cwd) ? 'windows' : 'posix', cwd: run.cwd, home: '' });
  const path = full && pathWithin(search.root, full);
  const script = path && search.project.read(path);
  if (!script) return undefined;
  const args = run.args.slice(at + 1);
  const home = parentFolder(path).replace(/(^|\/)(scripts?|bin|ci|tools|tests?)$/, '');
  const shell = /\.ps1$/i.test(path) ? 'powershell' : /\.(cmd|bat)$/i.test(path) ? 'cmd' : 'bash';
  const isShell = !script.startsWith('#!') || /^#!.*\b((ba|z|da)?sh|pwsh)\b/.test(script);
  const runs = isShell ? bodyRuns(script.replace(/^(#!\S+ -\w*e\w*)/, 'set -e #'), folder, shell) : [];
  const inner = inBody(runs, home, args, search);
  if (!TEST_SCRIPT.test(path)) return inner;
  if (inner) return { ...inner, folder: home, packages: undefined };
  const own = ownProgram(runs);
  return isShell && !own ? undefined : { ...opaque(path, home, args), passesStatusOn: own?.decidesStatus ?? true };
}

/** The program that the `test` script starts counts when it is started by hand. */
export function asTestScript(words: readonly string[], folder: string, { project }: Search): TestRun | undefined {
  if (!OWN_PROGRAM.test(words[0] ?? '')) return undefined;
  const body = taskBody(project, 'npm', 'test', folder);
  const runs = body?.script && body.folder === folder ? bodyRuns(body.script, folder).filter(works) : [];
  const wanted = runs.length > 0 ? runWords(runs.at(-1)!) : [];
  if (wanted.length < 2 || !wanted.every((word, at) => words[at] === word)) return undefined;
  return opaque(wanted.join(' '), folder, words.slice(wanted.length));
}
