// Columns as a terminal shows them. The libraries are slow to load, so this is kept apart from output.ts.
import cliTruncate from 'cli-truncate';
import stringWidth from 'string-width';

function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)));
}

/** Exactly `width` columns. A longer text loses its start or its end to an ellipsis. */
export function fitted(text: string, width: number, lose: 'start' | 'end'): string {
  return padded(cliTruncate(text, width, { position: lose }), width);
}

/** Aligns rows into columns. */
export function table(rows: readonly (readonly string[])[], indent: string = ''): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell))));
  return rows.map((row) =>
    (indent + row.map((cell, column) => padded(cell, widths[column] ?? 0)).join('  ')).trimEnd(),
  );
}
