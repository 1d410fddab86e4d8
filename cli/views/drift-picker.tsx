// Shows the versions of one thing that repos have let drift apart, and asks which to keep.
import { structuredPatch } from 'diff';
import { Box, render, Text, useInput } from 'ink';
import { useState, type ReactElement } from 'react';
import { count, printable } from '../../core/text.ts';
import { allowsColour } from '../reports/output.ts';

export interface ShownVersion {
  text: string;
  holders: readonly string[];
  /** How it stands to the first version, such as `adds 2 lines`. */
  note: string;
}

export interface DriftQuestion {
  title: string;
  /** Such as `2 of 5`. */
  position: string;
  versions: readonly ShownVersion[];
}

export type DriftAnswer = { action: 'pick' | 'edit'; version: number } | { action: 'apart' | 'rest' | 'quit' };

interface PickerProps extends DriftQuestion {
  rows: number;
  columns: number;
  onAnswer: (answer: DriftAnswer) => void;
}

const MOST_VERSIONS_SHOWN = 6;
/** The title, the keys, the diff's caption and footer, the gaps, and a spare row, since ink wipes a full screen. */
const OTHER_ROWS = 9;
const LINE_COLOURS: Record<string, string> = { '+': 'green', '-': 'red' };

/** A long line goes on in the next row, under the same sign: the changed word may be at its end. */
function diffRows(before: string, after: string, columns: number): string[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 3 });
  const width = new RegExp(`.{1,${Math.max(10, columns - 3)}}(?:\\s|$)|.{1,${Math.max(10, columns - 3)}}`, 'gu');
  return hunks
    .flatMap(({ lines }, at) => [...(at > 0 ? [' ...'] : []), ...lines.filter((line) => !line.startsWith('\\'))])
    .flatMap((line) =>
      (printable(line.slice(1)).replaceAll('\t', '  ').match(width) ?? ['']).map((part) => `${line[0]} ${part}`),
    );
}

function VersionRow({
  version,
  number,
  isChosen,
}: {
  version: ShownVersion;
  number: number;
  isChosen: boolean;
}): ReactElement {
  const { holders, note } = version;
  const who = holders.length > 0 ? `${count(holders.length, 'repo')}: ${holders.join(', ')}` : 'no repo here';
  return (
    <Text wrap="truncate" bold={isChosen && allowsColour()}>
      {isChosen ? '>' : ' '} {number}. {note.padEnd(17)} {printable(who)}
    </Text>
  );
}

export function DriftPicker({ title, position, versions, rows, columns, onAnswer }: PickerProps): ReactElement {
  const [chosen, setChosen] = useState(0);
  const [scrolled, setScrolled] = useState(0);
  const listed = Math.min(versions.length, MOST_VERSIONS_SHOWN);
  const room = Math.max(3, rows - listed - OTHER_ROWS);
  const other = chosen === 0 ? 1 : 0;
  const diff = diffRows(versions[other]?.text ?? '', versions[chosen]?.text ?? '', columns);
  const choose = (next: (now: number) => number): void => {
    setChosen((now) => (next(now) + versions.length) % versions.length);
    setScrolled(0);
  };

  useInput((input, key) => {
    if (key.return) onAnswer({ action: 'pick', version: chosen });
    else if (input === 'q' || key.escape || (key.ctrl && input === 'c')) onAnswer({ action: 'quit' });
    else if (input === 'e') onAnswer({ action: 'edit', version: chosen });
    else if (input === 'a') onAnswer({ action: 'apart' });
    else if (input === 'y') onAnswer({ action: 'rest' });
    else if (key.upArrow || input === 'k') choose((now) => now - 1);
    else if (key.downArrow || input === 'j') choose((now) => now + 1);
    else if (input === ' ' || key.pageDown) setScrolled(scrolled + room < diff.length ? scrolled + room : 0);
    else if (versions[Number(input) - 1]) choose(() => Number(input) - 1);
  });

  const first = Math.min(Math.max(0, chosen - listed + 2), versions.length - listed);
  const below = diff.length - scrolled - room;
  return (
    <Box flexDirection="column">
      <Text wrap="truncate">
        Drift {position}: {printable(title)} has {versions.length} versions
      </Text>
      {versions.slice(first, first + listed).map((version, at) => (
        <VersionRow key={first + at} version={version} number={first + at + 1} isChosen={first + at === chosen} />
      ))}
      <Box flexDirection="column" marginY={1}>
        <Text>
          Version {chosen + 1} (+) against version {other + 1} (-):
        </Text>
        {diff.slice(scrolled, scrolled + room).map((row, at) => (
          <Text key={at} wrap="truncate" color={allowsColour() ? LINE_COLOURS[row[0] ?? ''] : undefined}>
            {row}
          </Text>
        ))}
        {diff.length > room && (
          <Text>{below > 0 ? `  space: ${count(below, 'more line')}` : '  space: back to the top'}</Text>
        )}
      </Box>
      <Text wrap="truncate">
        [enter] share version {chosen + 1}; repos keep lines that they added. [e] edit it first
      </Text>
      <Text wrap="truncate">[up/down] version [a] leave them apart [y] the rest as --yes would [q] quit</Text>
    </Box>
  );
}

export function askAboutDrift(question: DriftQuestion): Promise<DriftAnswer> {
  return new Promise((resolve) => {
    const onAnswer = (answer: DriftAnswer): void => {
      view.clear();
      view.rerender(null);
      view.unmount();
      resolve(answer);
    };
    const size = { rows: process.stdout.rows || 24, columns: process.stdout.columns || 80 };
    const view = render(<DriftPicker {...question} {...size} onAnswer={onAnswer} />, {
      exitOnCtrlC: false,
      patchConsole: false,
    });
  });
}
