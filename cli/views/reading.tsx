import { render, Text } from 'ink';
import type { ReactElement } from 'react';
import { formatBytes } from '../../core/text.ts';

const WIDTH = 24;

export function ReadingBar({ done, total }: { done: number; total: number }): ReactElement {
  const share = total > 0 ? Math.min(1, done / total) : 1;
  const filled = Math.round(share * WIDTH);
  return (
    <Text wrap="truncate">
      Reading transcripts <Text color="cyan">{'█'.repeat(filled)}</Text>
      <Text dimColor>{'░'.repeat(WIDTH - filled)}</Text> {Math.floor(share * 100)}% of {formatBytes(total)}
    </Text>
  );
}

/** A progress bar on standard error, which leaves nothing behind. */
export function showReadingBar(): { update(done: number, total: number): void; close(): void } {
  const view = render(null, { stdout: process.stderr, patchConsole: false, maxFps: 8 });
  return {
    update: (done, total) => view.rerender(<ReadingBar done={done} total={total} />),
    close() {
      view.rerender(null);
      view.unmount();
    },
  };
}
