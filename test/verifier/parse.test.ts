import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parseVerdict } from '../../evidence/verdict/parse.ts';
import { createWorld, CLI, PROJECT_ROOT } from '../support/world.ts';
import { REVISE, verdictText } from './verdicts.ts';

const PASS = verdictText();
const NAMES = /^(FINDINGS|VERIFICATION|RESIDUAL RISK|RECOMMENDATION)$/gm;
const codes = (text) => parseVerdict(text).defects.map(({ code }) => code);
const withFinding = (findings) => verdictText({ verdict: 'BLOCK', findings });

describe('a well-formed verdict', () => {
  const expected = {
    verdict: 'REVISE',
    findings: [{ file: 'src/cart.js', line: 1, text: 'The total ignores the discount.' }],
    verification: [
      { command: 'npm test', result: 'FAIL', note: 'as shown' },
      { command: 'npm run e2e', result: 'NOT RUN', note: 'as shown' },
    ],
    residualRisk: 'Checkout was not exercised in a browser.',
    recommendation: 'Go on.',
  };

  it.each([
    ['plain', REVISE],
    ['with headings', `# ${REVISE.replace(NAMES, '## $1')}`],
    [
      'in bold',
      REVISE.replace(NAMES, '**$1**').replace('VERDICT: REVISE', '**VERDICT: REVISE**').replace('FAIL', '**FAIL**'),
    ],
    ['with a bold label', REVISE.replace('VERDICT:', '**VERDICT:**').replace(NAMES, '**$1:**')],
    ['with the word on its own line', REVISE.replace('VERDICT: REVISE', '## Verdict\n\n**REVISE**')],
    ['with underlined names', REVISE.replace(NAMES, '$1\n-----')],
    ['with CRLF and a BOM', `\uFEFF${REVISE.replaceAll('\n', '\r\n')}`],
    ['with no blank lines', REVISE.replace(/\n+/g, '\n')],
    ['with stray spaces', REVISE.replaceAll('\n', ' \t\n')],
    ['indented', REVISE.replace(/^/gm, '    ')],
    ['in one fence', `\`\`\`text\n${REVISE}\`\`\`\n`],
    ['with text on the name line', REVISE.replace('RECOMMENDATION\n', 'RECOMMENDATION: ')],
  ])('is read %s', (_, text) => {
    expect(parseVerdict(text)).toEqual({ verdict: expected, defects: [] });
  });

  it("accepts the example in the starter's verifier", () => {
    const example = /^```\n([^]*?)^```/m.exec(
      readFileSync(join(PROJECT_ROOT, 'shared/agents/valox-verifier.md'), 'utf8'),
    )[1];
    expect(parseVerdict(example).verdict.verdict).toBe('REVISE');
  });

  it.each([
    ['- `src/a.ts:4` - Wrong.', 'src/a.ts'],
    ['- **src/a.ts:4**: Wrong.', 'src/a.ts'],
    ['1. src/a.ts:4:17 — Wrong.', 'src/a.ts'],
    ['- pkg/__init__.py:4 - Wrong.', 'pkg/__init__.py'],
    ['- app/[id]/(shop)/page.tsx:4-9 - Wrong.', 'app/[id]/(shop)/page.tsx'],
    ['- C:\\shop\\my src\\a.ts:4 - Wrong.', 'C:\\shop\\my src\\a.ts'],
    ['- `my file.ts:4` - Wrong.', 'my file.ts'],
    ['- Makefile:4 - Wrong.\n  - and more on that', 'Makefile'],
    ['- [src/a.ts:4](src/a.ts#L4) - Wrong.', 'src/a.ts'],
    ['- The total is wrong (src/a.ts:4).', 'src/a.ts'],
  ])('finds the place in %j', (findings, file) => {
    expect(parseVerdict(withFinding(findings)).verdict.findings).toMatchObject([{ file, line: 4 }]);
  });

  it('does not take quoted code or prose for a section', () => {
    const text = PASS.replace(
      'Go on.',
      'Recommendation: merge. It printed `VERDICT: BLOCK` and:\n\n```\nVERDICT: BLOCK\nFINDINGS\n```',
    );
    expect(codes(text)).toEqual([]);
  });
});

describe('a defect', () => {
  it.each([
    ['missing-section', PASS.replace(/RESIDUAL RISK\n.*\n/, '')],
    ['missing-section', PASS.replace('VERDICT: PASS\n', '')],
    ['repeated-section', `${PASS}\nRECOMMENDATION\nOr not.`],
    ['second-verdict', `${PASS}\nVERDICT: BLOCK`],
    ['second-verdict', `${PASS}\n> **Verdict:** BLOCK`],
    ['second-verdict', PASS.replace('Go on.', 'On reflection, VERDICT: BLOCK')],
    ['bad-verdict', verdictText({ verdict: 'APPROVE' })],
    ['bad-verdict', verdictText({ verdict: 'PASS with caveats' })],
    ['bad-verdict', verdictText({ verdict: 'pass' })],
    [
      'bad-result',
      verdictText({
        rows: [
          ['npm test', 'PASS'],
          ['npm run lint', 'SKIPPED'],
        ],
      }),
    ],
    ['finding-without-location', withFinding('- The total is wrong.')],
    ['finding-without-location', withFinding('- src/a.ts - Wrong.')],
    ['finding-without-location', withFinding('- src/a.ts:0 - Wrong.')],
    ['finding-without-location', withFinding('- 12:30 is when http://example.com:8080 went down.')],
    ['finding-without-location', withFinding('- src/a.ts:1 - Wrong.\n- So is the rest.')],
    ['finding-without-location', verdictText({ findings: 'Nothing much.' })],
    ['empty-finding', withFinding('- src/a.ts:1')],
    ['empty-table', verdictText({ verdict: 'BLOCK', findings: '- a.ts:1 - Wrong.', rows: [] })],
    ['empty-command', REVISE.replace('| `npm test` |', '| |')],
    ['missing-table', REVISE.replace(/^\|.*\n/gm, '')],
    ['bad-columns', REVISE.replace('| Command | Result |', '| Result | Command |')],
    [
      'pass-with-fail',
      verdictText({
        rows: [
          ['npm test', 'PASS'],
          ['npm run lint', 'FAIL'],
        ],
      }),
    ],
    ['pass-without-evidence', verdictText({ rows: [['npm test', 'NOT RUN']] })],
    ['no-finding', verdictText({ verdict: 'REVISE' })],
    ['no-finding', verdictText({ verdict: 'BLOCK' })],
    ['empty-section', verdictText({ findings: '' })],
    ['empty-section', PASS.replace('Go on.', '')],
    ['extra-text', `Here is my report.\n\n${PASS}`],
    ['extra-text', PASS.replace('\nRESIDUAL', '\n| `npm run lint` | FAIL | hidden |\n\nRESIDUAL')],
    ['section-order', PASS.replace(/(RESIDUAL RISK\n.*\n)\n([^]*)/, '$2\n$1')],
    ['too-large', PASS + 'word '.repeat(20_000)],
    ['too-large', PASS + '['.repeat(50_000)],
    ['too-large', PASS + '-\n'.repeat(2000)],
    ['too-large', PASS + '> '.repeat(5000)],
  ])('%s is named, alone (%#)', (code, text) => {
    expect(codes(text)).toEqual([code]);
    expect(parseVerdict(text).verdict).toBeUndefined();
  });

  it('is named for each missing section of a prose answer', () => {
    expect(codes('Looks good to me!')).toEqual(Array(5).fill('missing-section'));
  });
});

describe('valox verdict', () => {
  const world = createWorld();
  const folder = world.folder('answers');
  folder.write({ 'good.md': Buffer.from(`\uFEFF${REVISE.replaceAll('\n', '\r\n')}`, 'utf16le') });

  it('exits 0 for a well-formed REVISE, as PowerShell saves it', () => {
    const result = folder.valox('verdict', 'good.md', '--json');
    expect([result.status, result.json().verdict]).toEqual([0, 'REVISE']);
  });

  it('exits 1 and names each defect with its line', () => {
    const input = verdictText({ verdict: 'OK', findings: '- Vague.' });
    const { status, stdout } = world.run(process.execPath, [CLI, 'verdict', '-'], { input });
    expect(status).toBe(1);
    expect(stdout).toMatch(/stdin:1: The verdict "OK"[^]*stdin:4: The finding "Vague." has no file:line/);
  });

  it('exits 2 for a file that is not there', () => {
    expect(folder.valox('verdict', 'absent.md').status).toBe(2);
  });
});
