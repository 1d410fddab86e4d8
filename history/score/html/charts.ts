// Charts as inline SVG, which needs no script.
import { percent, type Rated } from '../tally.ts';
import { html, type Markup } from './markup.ts';

const RESULTS = ['complied', 'blocked', 'violated'] as const;
const CHART = { width: 440, top: 16, height: 90, left: 36, mostColumns: 26, mostLabels: 6 };

const ratedTotal = ({ complied, violated, blocked }: Rated): number => complied + violated + blocked;

function describe(rated: Rated): string {
  return `${percent(rated.rate)}: ${RESULTS.map((result) => `${rated[result]} ${result}`).join(', ')}`;
}

/** Each result's start and length, as shares of the whole. A rare violation is drawn large enough to be seen. */
function segments(rated: Rated): { result: string; start: number; length: number }[] {
  const lengths = RESULTS.map((result) =>
    rated[result] === 0 ? 0 : Math.max(0.02, rated[result] / ratedTotal(rated)),
  );
  const sum = (some: number[]): number => some.reduce((total, length) => total + length, 0);
  return RESULTS.flatMap((result, at) =>
    lengths[at]
      ? [{ result, start: sum(lengths.slice(0, at)) / sum(lengths), length: lengths[at] / sum(lengths) }]
      : [],
  );
}

export function shareBar(rated: Rated): Markup {
  const bars = segments(rated).map(
    ({ result, start, length }) =>
      html`<rect class="${result}" x="${(start * 100).toFixed(2)}" width="${(length * 100).toFixed(2)}" height="8" />`,
  );
  return html`<svg
    class="share"
    viewBox="0 0 100 8"
    preserveAspectRatio="none"
    role="img"
    aria-label="${describe(rated)}"
  >
    ${bars}
  </svg>`;
}

export function trendChart(title: string, all: readonly [label: string, rated: Rated][]): Markup {
  const { width, top, height, left } = CHART;
  const points = all.slice(-CHART.mostColumns);
  const step = (width - left) / points.length;
  const barWidth = Math.min(40, step * 0.66);
  const labelEvery = Math.ceil(points.length / CHART.mostLabels);
  const y = (share: number): string => (top + height * (1 - share)).toFixed(1);
  const grid = [0, 0.5, 1].map(
    (share) =>
      html`<line x1="${left}" x2="${width}" y1="${y(share)}" y2="${y(share)}" /><text
          x="${left - 6}"
          y="${y(share)}"
          dy="3"
          text-anchor="end"
          >${share * 100}%</text
        >`,
  );
  const columns = points.map(([label, rated], at) => {
    const middle = left + step * (at + 0.5);
    const bars = segments(rated).map(
      ({ result, start, length }) =>
        html`<rect
          class="${result}"
          x="${(middle - barWidth / 2).toFixed(1)}"
          width="${barWidth.toFixed(1)}"
          y="${y(start + length)}"
          height="${(length * height).toFixed(1)}"
        />`,
    );
    const caption = (level: number, text: string): Markup =>
      html`<text x="${middle.toFixed(1)}" y="${level}" text-anchor="middle">${text}</text>`;
    return html`<g
      ><title>${label}: ${describe(rated)}</title
      >${bars}${step > 34 && caption(top - 5, percent(rated.rate))}${at % labelEvery === 0 && caption(top + height + 14, label)}</g
    >`;
  });
  return html`<figure>
    <figcaption>${title}</figcaption>
    <svg class="trend" viewBox="0 0 ${width} ${top + height + 20}" role="img" aria-label="${title}">
      ${grid}${columns}
    </svg>
  </figure>`;
}
