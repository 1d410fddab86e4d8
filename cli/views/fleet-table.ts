import type { FleetRow } from '../../wiring/fleet/jobs.ts';
import { fittedLine, type Columns } from '../reports/fleet.ts';
import { showProgress } from './progress.tsx';

interface FleetTable {
  add: (row: FleetRow, index: number) => void;
  close: () => void;
}

/** The table on a terminal, growing in the repos' order above a progress bar. */
export function showFleetTable(title: string, labels: readonly string[], columns: Columns): FleetTable {
  const line = (cells: string[]): string => fittedLine(cells, columns, labels, process.stdout.columns || 80);
  const finished = [line(['REPO', ...columns.header])];
  const rows = new Map<number, FleetRow>();
  const view = showProgress({ title, done: 0, total: labels.length, finished });
  return {
    add(row, index) {
      rows.set(index, row);
      for (let next = rows.get(finished.length - 1); next; next = rows.get(finished.length - 1)) {
        finished.push(line([labels[finished.length - 1] ?? '', ...columns.cells(next, true)]));
      }
      view.update({ done: rows.size, finished });
    },
    close: () => view.close(),
  };
}
