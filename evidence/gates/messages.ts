// Why a run is not evidence, and what would be.
import type { GateRules } from './rules.ts';
import type { RunRecord, Standing } from './standing.ts';

const quoted = ({ command }: RunRecord): string => `\`${command.slice(0, 200)}\``;

const FOREGROUND = 'in the foreground, with no pipe, `;`, `||` or `&` after it';

function suggestion({ paths, run }: Standing, rules: GateRules): string {
  const usual = rules.commandFor(paths) ?? rules.commandFor(paths.slice(0, 1));
  if (!usual) return 'the tests';
  const atRoot = run?.test.folder ? " at the project's root" : '';
  return `\`${usual.command}\`${usual.folder ? ` in ${usual.folder}/` : atRoot}`;
}

export function missingEvidence(standing: Standing, rules: GateRules): string {
  const { state, paths, run } = standing;
  const more = paths.length > 1 ? ` and ${paths.length - 1} more` : '';
  const lead = `No passing test run is on record for the code as it is now (changed: ${paths[0]}${more})`;
  const tests = suggestion(standing, rules);
  if (!run) return `${lead}. Run ${tests}.`;
  switch (state) {
    case 'uncovered':
      return `${lead}: ${quoted(run)} covers only ${run.test.packages?.join(', ') ?? `${run.test.folder}/`}. Run ${tests}.`;
    case 'empty':
      return `${lead}: ${quoted(run)} ran no tests. Run ${tests}.`;
    case 'hidden':
      return `${lead}: ${quoted(run)} hides the tests' exit status, and shows no summary. Run ${tests} ${FOREGROUND}.`;
    case 'unreported':
      return `${lead}: the outcome of ${quoted(run)} was not reported. Wait for it and read its result, or run ${tests} in the foreground.`;
    case 'suspect':
      return `${lead}: ${quoted(run)} failed, in the tests or beside them. Fix the cause, or run ${tests} alone.`;
    default:
      return `${lead}: ${quoted(run)} failed. Fix the cause, then run it again, or a run that includes it.`;
  }
}

/** What the agent is told at once of a run that it may take for a pass. */
export function unclearRun(run: RunRecord): string | undefined {
  const lead = `${quoted(run)} does not count as a passing test run`;
  if (run.outcome === 'failed' || run.outcome === 'suspect') return undefined;
  if (run.outcome === 'empty') return `${lead}: it ran no tests.`;
  if (run.outcome === 'hidden' && !run.test.passesStatusOn)
    return `${lead}: its script drops the runner's exit status. Start the runner itself, or mend the script.`;
  if (run.outcome === 'hidden')
    return `${lead}: it hides the tests' exit status, and its output does not show how they ended. Run them ${FOREGROUND}.`;
  if (run.test.doubt === 'folder-unknown')
    return `${lead}: the folder that it ran in is not known. Write the path out.`;
  if (run.test.doubt === 'code-moved')
    return `${lead}: the code changed while it ran. Run the tests again, alone. If they change a file themselves, it belongs in .gitignore or the gates' \`ignore\` list.`;
  return undefined;
}
