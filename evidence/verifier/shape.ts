/** The verdict's shape, as it is shown to a verifier that needs telling. */
export const VERDICT_SHAPE = `VERDICT: PASS, REVISE or BLOCK

FINDINGS
- path/to/file:42 - What is wrong. (With no findings: None.)

VERIFICATION
| Command | Result | Note |
| --- | --- | --- |
| \`the command, exactly as you ran it\` | PASS, FAIL or NOT RUN | what it showed |

RESIDUAL RISK
What was not covered.

RECOMMENDATION
The next step.`;
