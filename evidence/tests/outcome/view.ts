// How a run's output reaches the agent, from the rest of its call.
import { UNKNOWN, type Effect, type Run } from '../../../guards/effects/model.ts';
import { runEffects } from '../../../guards/programs/words.ts';
import { recorded } from '../../journal/entries.ts';
import type { OutputView } from '../model.ts';

const QUOTED = /<<-? ?['"]?(\w+)[^]*?\n\s*\1\b|"[^"]*"|'[^']*'/g;
const PRINTS = /^(echo|printf|write-host|write-output)$/;
const STATUS_PRINTED = /[;\n]\s*(?:echo|Write-Host|Write-Output) [^;\n|&$]*\$(\?|LASTEXITCODE|\{PIPESTATUS\[0\]\})/i;

/** Whether a command leaves something running. A `&` that starts a command is PowerShell's call operator. */
export function leavesRunning(command: string): boolean {
  return /[^\s&>|;({=] *&(?![&>])|\b(nohup|setsid|start-(process|job))\b/i.test(command.replace(QUOTED, 'x'));
}

/** The run, and the programs that its output is piped through. */
export function pipeline(run: Run): Run[] {
  // `timeout 60 npm test | tail` pipes the wrapper.
  const next = run.pipedTo ?? run.by?.pipedTo;
  return next ? [run, ...pipeline(next)] : [run];
}

function echoedStatus(stages: readonly Run[], runs: readonly Run[], command: string): string | undefined {
  const next = runs[runs.indexOf(stages.at(-1)!) + 1];
  const variable = STATUS_PRINTED.exec(command)?.[1];
  const line = next && PRINTS.test(next.program) ? next.args.join(' ') : '';
  const isItsOwn = variable !== undefined && (stages.length === 1 || variable !== '?');
  return isItsOwn && line.split(UNKNOWN).length === 2 && !leavesRunning(command) ? recorded(line) : undefined;
}

export function outputView(run: Run, effects: readonly Effect[], command: string): OutputView {
  const runs = runEffects(effects);
  const stages = pipeline(run);
  const isFrom = ({ by, step }: Effect): boolean => stages.some((stage) => stage === by || stage.step === step);
  const saved = effects.flatMap((effect) =>
    effect.kind === 'write' && effect.how !== 'append' && isFrom(effect) ? [effect.path] : [],
  );
  const shown = effects.flatMap((effect) =>
    effect.kind === 'read' &&
    effect.to === 'transcript' &&
    /^(cat|tail|head|e?grep|rg|get-content)$/.test(effect.by?.program ?? '')
      ? [effect]
      : [],
  );
  // Another file on show, or a printed line with a count in it, could pass for the runner's summary.
  const isMixed =
    shown.some(({ path }) => !saved.includes(path)) ||
    runs.some(
      ({ program, args }) => PRINTS.test(program) && /\d+ (pass|test|example)|pass \d|^ok\s/im.test(args.join(' ')),
    );
  const readBack = shown.find(({ step }) => step > run.step)?.by;
  const isDirect = stages.at(-1)!.output === 'transcript';
  const through = isDirect ? stages.slice(1) : readBack && [...stages.slice(1), ...pipeline(readBack)];
  return {
    pipe:
      isMixed || leavesRunning(command)
        ? undefined
        : through?.map(({ program, args }) => [
            program,
            ...args.filter((arg) => !saved.some((path) => arg.length > 2 && path.endsWith(arg))).map(recorded),
          ]),
    echo: echoedStatus(stages, runs, command),
    timed: run.via.includes('timeout') || undefined,
  };
}
