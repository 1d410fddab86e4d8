import { runWords } from '../../../guards/programs/words.ts';
import type { TestRun } from '../model.ts';
import { bodyRuns, inBody, opaque, ownProgram, type Search } from './body.ts';
import { taskBody } from './task-bodies.ts';
import type { TaskCall } from './task-call.ts';
import { isPlaceholder } from './usual-command.ts';

const TEST_TASK = /^(tests?|specs?|unit|e2e|integration|coverage)($|[:_-])|[:_-]tests?$/;
const NOT_A_RUN =
  /[:_-](lint|types?|typecheck|format|fmt|build|setup|clean|install|report|list)$|^(build|lint|clean|gen\w*|setup)[:_-]/;
const MAY_TEST = /^(check|ci|verify|all|validate|pre-?commit)($|[:_-])/;

/** Goes by the task's definition where that can be read, and else by its name. */
export function inTask(task: string, call: TaskCall, folder: string, search: Search): TestRun | undefined {
  const body = call.definedBy && taskBody(search.project, call.definedBy, task, folder);
  const isNamed = TEST_TASK.test(task) && !NOT_A_RUN.test(task);
  const named = {
    task,
    wholeTask: call.args.every((arg) => /^--(silent|run|ci|watch=false)$/.test(arg)) ? task : undefined,
  };
  if (!body) {
    const test = { ...opaque(`task ${task}`, folder, call.args), ...named };
    return isNamed ? test : MAY_TEST.test(task) ? { ...test, unconfirmed: true } : undefined;
  }
  if (body.script === undefined || isPlaceholder(body.script)) return undefined;
  const runs = bodyRuns(body.script, body.folder);
  const inner = inBody(runs, body.folder, call.args, search);
  // The project's `test` task speaks for its whole folder, wherever it goes to run them.
  if (inner) return { ...inner, ...named, ...(task === 'test' && { folder: body.folder, packages: undefined }) };
  const own = ownProgram(runs);
  if (task !== 'test' && !(isNamed && own)) return undefined;
  const test = opaque(own ? runWords(own).join(' ') : `task ${task}`, body.folder, call.args);
  return { ...test, ...named, passesStatusOn: own?.decidesStatus ?? true };
}
