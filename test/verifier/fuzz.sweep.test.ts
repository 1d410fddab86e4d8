import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseVerdict } from '../../evidence/verdict/parse.ts';
import { REVISE, verdictText } from './verdicts.ts';

const PASS = verdictText();

describe('fuzzing', () => {
  const options = { seed: 20_241, numRuns: 300 };
  const piece = fc.oneof(
    fc.constantFrom(
      ...REVISE.split('\n'),
      ...PASS.split('\n'),
      '```',
      '> ',
      '| ',
      '<!--',
      '**',
      '\0',
      '\r',
      '\u2028',
      '[a]: b',
      '- ',
    ),
    fc.string({ unit: 'binary', maxLength: 12 }),
  );

  function expectSound(text) {
    const { verdict, defects } = parseVerdict(text);
    expect(verdict === undefined).toBe(defects.length > 0);
    if (!verdict) return;
    const results = verdict.verification.map(({ result }) => result);
    if (verdict.verdict === 'PASS') expect([results.includes('PASS'), results.includes('FAIL')]).toEqual([true, false]);
    else expect(verdict.findings).not.toEqual([]);
  }

  it('gives defects or a consistent verdict for any text', () => {
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 30 }), fc.constantFrom('', '\n'), (pieces, glue) =>
        expectSound(pieces.join(glue)),
      ),
      options,
    );
  });

  it('never passes a damaged verdict that still shows a FAIL row', () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(6), piece), { maxLength: 3 });
    const failing = verdictText({
      rows: [
        ['npm run lint', 'PASS'],
        ['npm test', 'FAIL'],
      ],
    });
    fc.assert(
      fc.property(damage, (edits) => {
        const text = edits.reduce(
          (now, [at, cut, put]) => now.slice(0, at % now.length) + put + now.slice((at % now.length) + cut),
          failing,
        );
        expectSound(text);
        if (/^\| `npm test` \| FAIL \|/m.test(text)) expect(parseVerdict(text).verdict?.verdict).not.toBe('PASS');
      }),
      options,
    );
  });
});
