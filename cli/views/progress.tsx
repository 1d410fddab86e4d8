// A live view of running work, for a terminal. Load it with `await import()`: ink is slow to start.
import { Box, render, Static, Text } from 'ink';
import { useEffect, useState, type ReactElement } from 'react';
import { printable } from '../../core/text.ts';

export interface ProgressState {
  title: string;
  done: number;
  total: number;
  /** Shown in place of `done/total`, such as `120 MB of 1.0 GB`. */
  amount?: string;
  /** What is being worked on now. */
  active?: readonly string[];
  /** Lines that stay on the screen above the view. Only ever add to them. */
  finished?: readonly string[];
}

export interface ProgressView {
  update(change: Partial<ProgressState>): void;
  /** Removes all but the finished lines. */
  close(): void;
}

const SPINNER = '-\\|/';
const BAR_WIDTH = 24;
const COLOURS: [RegExp, string][] = [
  [/^PASS\b/, 'green'],
  [/^(FAIL|ERROR)\b/, 'red'],
  [/^NOT RUN\b/, 'yellow'],
];

function Finished({ line }: { line: string }): ReactElement {
  const [pattern, colour] = COLOURS.find(([each]) => each.test(line)) ?? [];
  const word = pattern?.exec(line)?.[0] ?? '';
  return (
    <Text>
      <Text color={colour}>{word}</Text>
      {printable(line.slice(word.length))}
    </Text>
  );
}

function Spinner(): ReactElement {
  const [frame, setFrame] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setFrame((now) => now + 1), 120);
    return () => clearInterval(timer);
  }, []);
  return <Text color="cyan">{SPINNER[frame % SPINNER.length]}</Text>;
}

export function Progress(props: ProgressState & { closed?: boolean }): ReactElement {
  const { title, done, total, amount = `${done}/${total}`, active = [], finished = [], closed } = props;
  const filled = Math.round(BAR_WIDTH * Math.min(1, total > 0 ? done / total : 0));
  return (
    <>
      <Static items={[...finished]}>{(line, index) => <Finished key={index} line={line} />}</Static>
      {!closed && (
        <Box flexDirection="column">
          {active.map((label, index) => (
            <Text key={index} wrap="truncate">
              <Spinner /> {printable(label)}
            </Text>
          ))}
          <Text wrap="truncate">
            <Text bold>{printable(title)}</Text> <Text color="cyan">{'█'.repeat(filled)}</Text>
            <Text dimColor>{'░'.repeat(BAR_WIDTH - filled)}</Text> {amount}
          </Text>
        </Box>
      )}
    </>
  );
}

export function showProgress(first: ProgressState): ProgressView {
  // On a terminal that reports no size, ink would wipe the screen and its scrollback at every frame.
  process.stdout.rows ||= 24;
  process.stdout.columns ||= 80;
  let state = first;
  const view = render(<Progress {...state} />, { exitOnCtrlC: false, patchConsole: false });
  return {
    update(change) {
      state = { ...state, ...change };
      view.rerender(<Progress {...state} />);
    },
    close() {
      view.rerender(<Progress {...state} closed />);
      view.unmount();
    },
  };
}
