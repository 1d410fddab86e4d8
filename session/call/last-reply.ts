// What the agent said last, also where its stop event does not carry it.
import type { HookEvent } from '../../core/hooks/events.ts';
import { readText } from '../../host/files.ts';
import { DIALECTS } from '../../protocols/dialects.ts';
import { quietly } from '../../core/quietly.ts';

const TRANSCRIPT_WAIT_MS = 3000;

/** Undefined when the reply had to come from a transcript that the agent did not write in time. */
export async function awaitReply({ agent, name, reply, transcriptPath }: HookEvent): Promise<string | undefined> {
  const { lastReply } = DIALECTS[agent];
  if (reply !== undefined || !lastReply || name !== 'stop' || !transcriptPath) return reply ?? '';
  for (const deadline = Date.now() + TRANSCRIPT_WAIT_MS; Date.now() < deadline;) {
    const written = lastReply(quietly(() => readText(transcriptPath)) ?? '');
    if (written !== undefined) return written;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  return undefined;
}
