// The score as one file that loads nothing and runs nothing.
import { pathToFileURL } from 'node:url';
import { AGENT_NAMES } from '../../../core/agents.ts';
import type { Finding } from '../../../core/findings.ts';
import { count } from '../../../core/text.ts';
import type { QuotedEvent } from '../../replay/quoted-event.ts';
import { describeRead } from '../../transcripts/stats.ts';
import type { ViolationGroup } from '../findings.ts';
import { pinLabel } from '../pins.ts';
import type { ScoreReport } from '../score.ts';
import { percent, type RuleScore } from '../tally.ts';
import { ASKED_NOTE, distinctEvidence, groupSummary, groupTitle, SECTIONS } from '../wording.ts';
import { shareBar, trendChart } from './charts.ts';
import { html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

const SHOWN_QUOTES = 5;

const number = (value: number): string => value.toLocaleString('en-US');
const link = (file: string, text: string): Markup => html`<a href="${pathToFileURL(file).href}">${text}</a>`;

function scoreRow(score: RuleScore): Markup {
  const about = [score.description, score.checks && `Checked by ${score.checks.join(', ')}.`].filter(Boolean).join(' ');
  const cells = [score.complied, score.violated, score.blocked, score.asked, score.notApplicable].map(
    (value) => html`<td>${number(value)}</td>`,
  );
  return html`<tr>
    <td>${score.name}<small>${about}</small></td>
    ${cells}
    <td class="bar">${shareBar(score)}</td>
    <td class="rate">${percent(score.rate)}</td>
  </tr>`;
}

function scoreSection(title: string, scores: readonly RuleScore[]): Markup {
  const listed = (label: string, status: RuleScore['status']): Markup | false => {
    const names = scores.filter((score) => score.status === status).map(({ name }) => name);
    return names.length > 0 && html`<p class="soft"><b>${label}:</b> ${names.join(', ')}</p>`;
  };
  const rows = scores.filter(({ rate, asked }) => rate !== null || asked > 0).map(scoreRow);
  const headings = ['Name', 'Complied', 'Violated', 'Blocked', 'Asked', 'N/A', '', 'Rate'].map(
    (heading) => html`<th>${heading}</th>`,
  );
  return html`<h2>${title}</h2>
    <div class="card scroll">
      ${
        rows.length > 0 &&
        html`<table>
          <tr>
            ${headings}
          </tr>
          ${rows}
        </table>`
      }
      ${listed('Not applicable', 'not-applicable')}${listed("NOT RUN, without a judge's answer", 'not-run')}
    </div>`;
}

function trendCard({ name, kind, byWeek, byPin }: RuleScore): Markup {
  const weeks = trendChart(
    'By week, from Monday',
    byWeek.map((point) => [point.week.slice(5), point]),
  );
  const pins = trendChart(
    'By pin',
    byPin.map((point) => [pinLabel(point.pin), point]),
  );
  return html`<div class="card">
    <h3>${name} <span class="soft">· ${kind}</span></h3>
    <div class="pair">${weeks}${pins}</div>
  </div>`;
}

function evidenceList(
  title: string,
  result: string,
  evidence: readonly QuotedEvent[],
  hasOwnReasons: boolean,
): Markup | false {
  const quotes = distinctEvidence(evidence, SHOWN_QUOTES).map(
    ({ quote, reason, agent, time, file, line, subagent, outcome }) => {
      const facts = [
        AGENT_NAMES[agent],
        subagent && `subagent ${subagent}`,
        `${time.slice(0, 16).replace('T', ' ')} UTC`,
        outcome === 'unknown' && 'no result recorded',
      ];
      return html`<pre>${quote}</pre>
        ${hasOwnReasons && html`<p>${reason}</p>`}<small
          >${facts.filter(Boolean).join(' · ')} · ${link(file, `transcript, line ${line}`)}</small
        >`;
    },
  );
  return (
    quotes.length > 0 &&
    html`<h4><span class="key ${result}">${title}</span></h4>
      ${quotes}`
  );
}

function findingCard(group: ViolationGroup): Markup {
  const hasOwnReasons = group.kind !== 'guard';
  const sessions = group.sessions.map(
    ({ agent, session, file, project }) =>
      html`<li>${link(file, session)} <span class="soft">${AGENT_NAMES[agent]}${project && `, ${project}`}</span></li>`,
  );
  const draft = group.draftGuard !== undefined && html`<pre>${group.draftGuard.trimEnd()}</pre>`;
  return html`<article class="card">
    <h3>${groupTitle(group)}</h3>
    <p class="soft">${groupSummary(group)}</p>
    ${evidenceList('Violations that ran', 'violated', group.violations, hasOwnReasons)}
    ${evidenceList('Ran where the guard asks', 'complied', group.askedCalls, hasOwnReasons)}
    ${evidenceList('Blocked attempts', 'blocked', group.blockedAttempts, hasOwnReasons)}
    ${
      group.violated + group.asked > 0 &&
      html`<h4>What to do</h4>
        <p>${group.advice.replaceAll('`', '')}</p>
        ${draft}`
    }
    <details>
      <summary>${count(group.sessionCount, 'session')}</summary>
      <ul>
        ${sessions}
      </ul>
    </details>
  </article>`;
}

export function htmlReport(
  { read, period, rulebooks, rules, groups, judge }: ScoreReport,
  notices: readonly Finding[],
): string {
  const total = (result: 'violated' | 'blocked'): number => groups.reduce((sum, group) => sum + group[result], 0);
  const tiles = {
    Sessions: read.sessions,
    'Tool calls': read.calls,
    'Violations that ran': total('violated'),
    'Blocked attempts': total('blocked'),
  };
  const sections = SECTIONS.map(([title, kinds]) => [title, rules.filter(({ kind }) => kinds.includes(kind))] as const);
  const broken = sections.flatMap(([, scores]) => scores).filter(({ status }) => status === 'violated');
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Valox score, ${period.from} to ${period.to}</title>
        ${STYLE}
      </head>
      <body>
        <main>
          <h1>Rule compliance</h1>
          <p class="soft">${period.from} to ${period.to}, held to the rules of ${rulebooks.join(', ')}.</p>
          <div class="tiles">
            ${Object.entries(tiles).map(([label, value]) => html`<div class="card"><b>${number(value)}</b><span class="soft">${label}</span></div>`)}
          </div>
          ${notices.map(({ severity, message }) => html`<p class="card notice ${severity}">${message}</p>`)}
          <p class="soft">
            <span class="key complied">Complied</span><span class="key blocked">Blocked attempt</span
            ><span class="key violated">Violation that ran</span>
            A rate is the share that complied. What was not applicable (N/A) is outside it. ${ASKED_NOTE}
          </p>
          ${sections.map(([title, scores]) => scores.length > 0 && scoreSection(title, scores))}
          <h2>Findings</h2>
          ${groups.length > 0 ? groups.map(findingCard) : html`<p class="card">No rule was broken.</p>`}
          ${
            broken.length > 0 &&
            html`<h2>Trend</h2>
              ${broken.map(trendCard)}`
          }
          <p class="soft">
            ${describeRead(read)} ${judge && `The judge, ${judge.judge}, read ${count(judge.sessions, 'session')}.`}
            Secrets are redacted.
          </p>
        </main>
      </body>
    </html>`.source;
}
