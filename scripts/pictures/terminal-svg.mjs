// Draws screens of a terminal, as tmux captures them, one below the other.
const [CELL, LINE, PADDING, GAP] = [7.8, 18, 16, 8];
const COLOURS = { 31: '#ff7b72', 32: '#7ee787', 33: '#e3b341', 36: '#79c0ff' };
const ESCAPE = '\u001b';

const asXml = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Each line as runs of text in one style. A style lasts until the next code, across lines too. */
function styledLines(screen) {
  let style = {};
  return screen.split('\n').map((line) =>
    `0m${line}`.split(`${ESCAPE}[`).map((run, index) => {
      const [, codes, text] = /^([\d;]*)m(.*)/.exec(run);
      for (const code of index === 0 ? [] : codes.split(';')) {
        if (code === '0') style = {};
        else if (code === '1') style = { ...style, bold: true };
        else if (code === '2') style = { ...style, fill: '#9198a1' };
        else style = { ...style, fill: COLOURS[code] };
      }
      return { ...style, text };
    }),
  );
}

function textElement(runs, y) {
  const spans = runs.map(({ text, fill, bold }) => {
    const attributes = `${fill ? ` fill="${fill}"` : ''}${bold ? ' font-weight="bold"' : ''}`;
    return attributes && text ? `<tspan${attributes}>${asXml(text)}</tspan>` : asXml(text);
  });
  return `<text x="${PADDING}" y="${y}" xml:space="preserve">${spans.join('').trimEnd()}</text>`;
}

export function terminalSvg(screens) {
  const all = screens.map(styledLines);
  const columns = Math.max(
    ...all.flat().map(
      (runs) =>
        runs
          .map(({ text }) => text)
          .join('')
          .trimEnd().length,
    ),
  );
  const width = Math.ceil(columns * CELL) + 2 * PADDING;
  let top = 0;
  const elements = all.flatMap((lines) => {
    const [y, height] = [top, lines.length * LINE + 2 * PADDING];
    top += height + GAP;
    return [
      `<rect y="${y}" width="${width}" height="${height}" rx="8" fill="#151b23"/>`,
      ...lines.map((runs, index) => textElement(runs, y + PADDING + 13 + index * LINE)),
    ];
  });
  const font = 'font-family="ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="13"';
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${top - GAP}" viewBox="0 0 ${width} ${top - GAP}" ${font} fill="#e6edf3">
${elements.join('\n')}
</svg>
`;
}
