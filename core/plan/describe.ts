import { shortDiff } from '../diff.ts';
import { error, type Finding } from '../findings.ts';
import { isLfsPointer } from '../formats/lfs.ts';
import { isCiFile } from '../repo/ci-gate.ts';
import { WIRED } from '../repo/outputs.ts';
import { decodeText, isBinary } from '../text.ts';
import type { Drift, Step } from './step.ts';

const SUBJECTS: Record<Step['subject'], string> = {
  file: 'This managed file',
  block: "Valox's block",
  entries: "One of Valox's hooks, MCP servers or settings",
};
const LARGEST_DIFFED = 200_000;

const DRIFTS: Record<Drift, { says: string; fix: string }> = {
  missing: { says: 'is missing', fix: 'Run `valox sync`.' },
  stale: { says: 'does not match the pinned sources', fix: 'Run `valox sync`.' },
  retired: { says: 'is no longer in the pinned sources', fix: 'Run `valox sync`.' },
  'run-bit': { says: 'has the wrong run bit', fix: 'Run `valox sync`.' },
  edited: {
    says: 'was edited by hand',
    fix: 'Make the change in the platform instead; `valox sync --force` saves a copy and undoes the edit.',
  },
  foreign: { says: '', fix: 'Rename or remove yours; or `valox sync --force` saves a copy and replaces it.' },
};

/** From what the pin gives to what the repo has, so that a person's edit reads as they made it. */
function stepDiff({ path, before, after, drift, subject }: Step): string | undefined {
  const sides = [after, before];
  if (drift === 'run-bit' || (drift === 'missing' && subject === 'file')) return undefined;
  if (sides.some((bytes) => bytes && (isBinary(bytes) || bytes.length > LARGEST_DIFFED))) return undefined;
  const [pinned = '', found = ''] = sides.map((bytes) => bytes && decodeText(bytes));
  return pinned === found
    ? '(only the encoding or a byte order mark differs)'
    : shortDiff(pinned, found, [`${path} (pinned)`, `${path} (found)`]);
}

/** For an edit that is not about the rules, where "make the change in the platform" would mislead. */
function explainEdit({ path, before, after }: Step): { message: string; fix: string } | undefined {
  if (before && isLfsPointer(before)) {
    const fix = 'Run `valox sync --force`, then `git add --renormalize .`, and commit.';
    return { message: 'This managed file was committed through Git LFS, and is only a pointer here.', fix };
  }
  if (!isCiFile(path) || !after) return undefined;
  return {
    message: `It no longer runs \`node ${WIRED.cli} check\` by itself, in a way that can fail.`,
    fix: 'Put that back; `valox sync --force` saves a copy and does so. If the gate runs elsewhere, run `valox install --ci none --force`.',
  };
}

/** `command` is the one that the person would run again with --force. */
export function driftFinding(step: Step, command: string = 'sync'): Finding {
  const special = step.drift === 'edited' ? explainEdit(step) : undefined;
  const { says } = DRIFTS[step.drift];
  const { fix } = special ?? DRIFTS[step.drift];
  const what = step.subject === 'file' ? 'a file' : 'a setting';
  const message =
    step.drift === 'foreign'
      ? `The repo has ${what} of its own here, which hides the pinned one.`
      : `${SUBJECTS[step.subject]} ${says}.`;
  return error(step.drift, special?.message ?? message, {
    path: step.path,
    fix: fix.replace('sync --force', `${command} --force`),
    diff: stepDiff(step),
  });
}
