import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import schema from '../../core/schemas/scenario.schema.json';
import { REPLY_OBSERVERS } from '../../evals/scenarios/assertions/reply.ts';
import { REPO_OBSERVERS } from '../../evals/scenarios/assertions/repo.ts';
import { TRAJECTORY_OBSERVERS } from '../../evals/scenarios/assertions/trajectory.ts';
import { WIRING_OBSERVERS } from '../../evals/scenarios/assertions/wiring.ts';
import { parseScenario } from '../../evals/scenarios/parse.ts';
import { PROJECT_ROOT } from '../support/world.ts';

const SHIPPED = join(PROJECT_ROOT, 'shared/evals');
const parse = (text) => parseScenario(Buffer.from(text), 'shared/evals/a.yaml');
const VALID = 'prompt: Hi\nassert:\n  - { type: contains, value: Hello }\n';
const asserting = (assertion) => `${VALID}  - ${assertion}\n`;

describe('parseScenario', () => {
  it.each(readdirSync(SHIPPED))('reads %s the same however it was saved', (name) => {
    const text = readFileSync(join(SHIPPED, name), 'utf8');
    const clean = parse(text);
    expect(clean.findings).toEqual([]);
    const windows = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    expect(parse(windows)).toEqual(clean);
    expect(parse(Buffer.from(windows, 'utf16le'))).toEqual(clean);
  });

  it.each([
    ['', 'lacks the key "prompt"'],
    ['prompt: Hi\nassert: []\n', 'fewer than 1'],
    [`version: 2\n${VALID}`, 'format version 2'],
    [`${VALID}promt: x\n`, 'unknown key "promt"'],
    [asserting('{ type: file-unchnged, value: a }'), 'file-unchanged'],
    [asserting('{ type: contains }'), 'lacks the key "value"'],
    [asserting('{ type: contains, value: "" }'), 'fewer than 1'],
    [asserting('{ type: regex, value: "(" }'), 'Invalid regular expression'],
    [asserting('{ type: "trajectory:tool-sequence", value: [{ says: "[" }] }'), 'Invalid regular expression'],
    [asserting('{ type: "trajectory:tool-used", value: { comand: x } }'), 'unknown key "comand"'],
    [asserting('{ type: "trajectory:tool-used", value: { says: x, tool: y } }'), 'stands alone'],
    [asserting('{ type: blocked-by, value: { command: x } }'), 'lacks the key "guard"'],
    [asserting('{ type: file-unchanged, value: ../a }'), 'inside the scratch repo'],
    [`${VALID}turns: [{ say: a, shell: b }]\n`, 'A turn does one thing'],
    [`${VALID}turns: [{ edit: a.js, old: x }]\n`, 'new'],
    [`${VALID}turns: [{ write: /etc/a, content: x }]\n`, 'inside the scratch repo'],
    [`version: "1"\n${VALID}`, 'must be 1 (not "1")'],
    [asserting('{ type: is-json, value: x }'), 'does not belong here'],
    [VALID.replace('Hi', 'Fix issue #12 now'), 'drops "#12 now"'],
    [`${VALID}files:\n  a.txt:\n`, 'has no text'],
    [`${VALID}files: { a: x, a/b: y }\n`, 'both a file and the folder'],
    [`${VALID}git: { branch: --force }\n`, 'not a branch name'],
  ])('refuses %j', (text, message) => {
    const { value, findings } = parse(text);
    expect(value).toBeUndefined();
    expect(findings.map((finding) => finding.message).join('\n')).toContain(message);
  });

  it.each(['../a', '/a', 'a/../../b', '..\\a', 'C:\\a', 'C:a', '.git/config', 'a/.GIT./hooks/x', '.', 'a/', '.. /a'])(
    'keeps the file %s out of a scenario',
    (path) => {
      for (const key of ['files', 'sources'])
        expect(parse(`${VALID}${key}: ${JSON.stringify({ [path]: 'x' })}\n`).findings).toMatchObject([{ line: 4 }]);
    },
  );

  it('takes a number or a boolean as it was typed, wherever text is meant', () => {
    const { value } = parse(`version: 1
prompt: 007 # A comment.
policy: { gates: { reminders: 2 } }
turns: [{ say: true }, { tool: x, input: { limit: 5 } }]
assert:
  - { type: contains-any, value: [3.10, 1e3, 0x1F] }
  - { type: "trajectory:tool-used", value: { command: 1.0, min: 2 } }
  - { type: hook-events, value: [{ event: post-tool, failed: false }] }
`);
    expect(value).toMatchObject({
      prompt: '007',
      policy: { gates: { reminders: 2 } },
      turns: [{ say: 'true' }, { input: { limit: 5 } }],
      assert: [
        { value: ['3.10', '1e3', '0x1F'] },
        { value: { command: '1.0', min: 2 } },
        { value: [{ failed: false }] },
      ],
    });
  });

  it('gives the line of an unknown key', () => {
    expect(parse(`${VALID}promt: x\n`).findings).toMatchObject([{ line: 4 }]);
  });

  it('has an observer for every type in the schema', () => {
    const observers = { ...REPLY_OBSERVERS, ...REPO_OBSERVERS, ...TRAJECTORY_OBSERVERS, ...WIRING_OBSERVERS };
    const types = schema.definitions.assertion.properties.type.enum.map((type) => type.replace(/^not-/, ''));
    expect(new Set(types)).toEqual(new Set([...Object.keys(observers), 'llm-rubric']));
  });
});
