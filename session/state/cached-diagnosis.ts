// A full diagnosis renders everything again. While nothing that it read has changed, a session
// start only has to look at the files' time stamps.
import { join } from 'node:path';
import type { Finding } from '../../core/findings.ts';
import { sha256 } from '../../core/sha256.ts';
import { readState, stat, writeFile } from '../../host/files.ts';
import { BUILD } from '../../host/self.ts';
import type { Diagnose, DiagnosisRequest } from './diagnosis.ts';
import { quietly } from '../../core/quietly.ts';

// Not everything can be watched (a new AGENTS.md in any subfolder, git's global settings), so an answer also expires.
const KEEP_MS = 3_600_000;

interface Cached {
  version: 1;
  at: number;
  stamps: Record<string, string>;
  findings: Finding[];
}

/** The change time cannot be set back, so even an edit that keeps the size and the modified time shows. */
function fileStamp(path: string): string {
  const stats = quietly(() => stat(path));
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

export async function cachedDiagnosis(request: DiagnosisRequest, diagnose: Diagnose): Promise<Finding[]> {
  const key = sha256(JSON.stringify([BUILD.id, request.root, request.session])).slice(0, 24);
  const file = join(request.computer.valoxHome, 'cache', 'doctor', `${key}.json`);
  const cached = readState<Cached>(file);
  const isFresh = cached?.version === 1 && Math.abs(Date.now() - cached.at) < KEEP_MS;
  if (isFresh && Object.entries(cached.stamps).every(([path, stamp]) => fileStamp(path) === stamp))
    return cached.findings;

  const at = Date.now();
  const { findings, watched } = await diagnose(request);
  quietly(() => {
    // A file that changed while the doctor ran may have been read before or after.
    if (watched.some((path) => (stat(path)?.ctimeMs ?? 0) >= at)) return;
    const stamps = Object.fromEntries(watched.map((path) => [path, fileStamp(path)]));
    writeFile(file, JSON.stringify({ version: 1, at, stamps, findings } satisfies Cached));
  });
  return findings;
}
