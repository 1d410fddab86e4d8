import { describe, expect, it } from 'vitest';
import { blueprintFindings, blueprintTemplate } from '../../guards/blueprint.ts';
import { createWorld } from '../support/world.ts';

const PATH = 'docs/blueprints/codes.md';
const PLAN =
  '# Codes\n\n## Goal\nDiscounts.\n\n## Approach\n### First\nA table.\n\n## Files\n- src/cart.js\n\n## How it will be verified\n`npm test`\n';

describe("a blueprint's four parts", () => {
  const faults = (text) => blueprintFindings(text, PATH).map(({ message }) => message);

  it('may be headings or labels', () => {
    expect(faults(PLAN)).toEqual([]);
    expect(
      faults('**Goal:** Discounts.\n**Approach:** A table.\n\nFiles:\n- a.js\n\nVerification: `npm test`\n'),
    ).toEqual([]);
  });

  it('must each be there, and be filled in', () => {
    expect(faults(blueprintTemplate('Verify files'))).toHaveLength(4);
    expect(faults(PLAN.replace('Discounts.', 'TBD').replace('## Files', '## Other'))).toEqual([
      'The Goal section is empty.',
      'There is no Files section.',
    ]);
  });
});

describe('valox blueprint', () => {
  const world = createWorld();
  const repo = world.repo('shop', { 'README.md': '# Shop\n' });
  const blueprint = (...args) => repo.valox('blueprint', ...args);

  it('starts one, which cannot be approved while it is blank, or be overwritten', () => {
    expect(blueprint('new', 'codes').status).toBe(0);
    expect(blueprint('approve', 'codes').status).toBe(1);
    expect(blueprint('new', 'codes').status).toBe(2);
    expect(blueprint('new', '../escape').status).toBe(2);
  });

  it('holds an approval of the exact text, outside the repo and for this clone alone', () => {
    repo.commit({ [PATH]: PLAN });
    blueprint('approve', PATH, '--dry-run');
    expect(blueprint('check', PATH)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(`blueprint approve ${PATH}`),
    });
    expect(blueprint('approve', PATH).status).toBe(0);
    expect(repo.git('status', '--porcelain')).toBe('');
    expect(world.clone(repo, 'copy').valox('blueprint', 'check', PATH).status).toBe(1);
    repo.git('worktree', 'add', '-q', '../side');
    expect(world.folder('side').valox('blueprint', 'check', PATH).status).toBe(0);

    repo.write({ [PATH]: `\uFEFF${PLAN.replaceAll('\n', '\r\n')}` });
    expect(blueprint('check', PATH).status).toBe(0);
    repo.write({ [PATH]: `${PLAN} ` });
    expect(blueprint('check', PATH).status).toBe(1);
    expect(blueprint('--json').json().blueprints).toMatchObject([{ path: PATH, state: 'changed' }]);
    blueprint('revoke', PATH);
    repo.write({ [PATH]: PLAN });
    expect(blueprint('check', PATH, '--json').json().state).toBe('unapproved');
  });
});
