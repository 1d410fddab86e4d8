import { dirname, join } from 'node:path';
import { stat } from '../../host/files.ts';
import { pause } from '../../host/held-files.ts';
import { readRange } from '../../host/log-files.ts';
import { DIALECTS, readEvent, type ReadEvent } from '../../protocols/dialects.ts';
import type { Fields } from '../../core/formats/records.ts';
import { PAYLOAD_BYTES } from './respond.ts';
import { quietly } from '../../core/quietly.ts';

/** The agent writes its own records in the background, so the call may take a moment to appear. */
const PATIENCE_MS = 2000;

/** Where an agent sends only the start of a long call, the rest is taken from its own records. */
export function withWholeInput(read: ReadEvent, payload: Fields): ReadEvent {
  const { event } = read;
  const { cutInput } = DIALECTS[event.agent];
  if (!read.cut || !cutInput || !event.transcriptPath) return read;
  const path = join(dirname(event.transcriptPath), cutInput.file);
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; pause(25)) {
    const size = quietly(() => stat(path)?.size);
    const whole =
      size && cutInput.restore(payload, quietly(() => readRange(path, Math.max(0, size - PAYLOAD_BYTES), size)) ?? '');
    if (whole) return readEvent(whole, event, { cwd: event.cwd, env: {} });
  }
  return read;
}
