export function verdictText({ verdict = 'PASS', findings = 'None.', rows = [['npm test', 'PASS']] } = {}) {
  return `VERDICT: ${verdict}

FINDINGS
${findings}

VERIFICATION
| Command | Result | Note |
| --- | --- | --- |
${rows.map(([command, result]) => `| \`${command.replaceAll('|', '\\|')}\` | ${result} | as shown |\n`).join('')}
RESIDUAL RISK
Checkout was not exercised in a browser.

RECOMMENDATION
Go on.
`;
}

export const REVISE = verdictText({
  verdict: 'REVISE',
  findings: '- src/cart.js:1 - The total ignores the discount.',
  rows: [
    ['npm test', 'FAIL'],
    ['npm run e2e', 'NOT RUN'],
  ],
});
