// A live view of running work, for a terminal.
import { Box, render, Static, Text } from 'ink';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { printable } from '../../core/text.ts';
import { allowsColour, printLines } from '../reports/output.ts';

interface ProgressState {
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

interface ProgressView {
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

/** ink does not heed NO_COLOR. */
function Coloured({ colour, children }: { colour?: string; children: ReactNode }): ReactElement {
  return <Text color={allowsColour() ? colour : undefined}>{children}</Text>;
}

function Finished({ line }: { line: string }): ReactElement {
  const [pattern, colour] = COLOURS.find(([each]) => each.test(line)) ?? [];
  const word = pattern?.exec(line)?.[0] ?? '';
  return (
    <Text>
      <Coloured colour={colour}>{word}</Coloured>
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
  return <Coloured colour="cyan">{SPINNER[frame % SPINNER.length]}</Coloured>;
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
            <Text bold>{printable(title)}</Text> <Coloured colour="cyan">{'█'.repeat(filled)}</Coloured>
            <Text dimColor>{'░'.repeat(BAR_WIDTH - filled)}</Text> {amount}
          </Text>
        </Box>
      )}
    </>
  );
}

/** For a terminal that cannot move its cursor, or has no room for the view. */
function plainView(first: ProgressState, terminal: NodeJS.WriteStream): ProgressView {
  let printed = 0;
  const update: ProgressView['update'] = ({ finished }) => {
    if (!finished) return;
    printLines(finished.slice(printed), terminal);
    printed = finished.length;
  };
  update(first);
  return { update, close: () => {} };
}

export function showProgress(first: ProgressState, terminal: NodeJS.WriteStream = process.stdout): ProgressView {
  // ink wipes the screen and its scrollback at every frame that is as high as the terminal, and some report no size.
  terminal.rows ||= 24;
  terminal.columns ||= 80;
  if (process.env.TERM === 'dumb' || terminal.rows < 2) return plainView(first, terminal);
  let state = first;
  const frame = (closed?: boolean): ReactElement => (
    <Progress {...state} active={state.active?.slice(0, Math.max(0, terminal.rows - 2))} closed={closed} />
  );
  const view = render(frame(), { stdout: terminal, exitOnCtrlC: false, patchConsole: false });
  return {
    update(change) {
      state = { ...state, ...change };
      view.rerender(frame());
    },
    close() {
      view.rerender(frame(true));
      view.unmount();
    },
  };
}
