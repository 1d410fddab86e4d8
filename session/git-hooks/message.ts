import { AGENTS } from '../../core/agents.ts';
import { attributionLines } from '../../core/attribution.ts';
import type { Computer } from '../../core/computer.ts';
import { error, type Finding } from '../../core/findings.ts';
import { readBytes, readText, writeFile } from '../../host/files.ts';

/** Where a repo cannot switch an agent's attribution off, its own trailers are dropped from its commits. */
function dropOwnTrailers(file: string, { env }: Computer): void {
  const patterns = Object.values(AGENTS).flatMap(({ ownTrailers: own }) => (own && env[own.variable] ? own.lines : []));
  // As bytes, since the message may be in any encoding.
  const lines = readBytes(file)?.toString('latin1').split('\n') ?? [];
  const kept = lines.filter((line) => !patterns.some((pattern) => pattern.test(line)));
  if (kept.length < lines.length) writeFile(file, Buffer.from(kept.join('\n'), 'latin1'));
}

export function messageFindings(file: string, computer: Computer): Finding[] {
  dropOwnTrailers(file, computer);
  return attributionLines(readText(file) ?? '').map((line) =>
    error('attribution', `The commit message carries AI attribution: ${line.trim().slice(0, 200)}`, {
      fix: 'Commit again without that line. To allow it, set `attribution: false` under "git-hooks" in policy.yaml.',
    }),
  );
}
