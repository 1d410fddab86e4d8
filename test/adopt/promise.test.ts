import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createFleet, heads, told } from './support.ts';

const TOPICS = ['Git', 'Testing', 'Style', 'Reviews'];
const FORMS = {
  pasted: (text) => text,
  deeper: (text) => `## Conventions\n\n#${text}`,
  added: (text, repo) => `${text}- ${repo} also does this.\n`,
  inFence: (text, repo) => text.replace('make check', `make check\nmake ${repo}`),
  changed: (text) => text.replace('always', 'never'),
  dropped: (text) => text.replace(/- Second.*\n/, ''),
  own: (text, repo) => `${text.split('\n')[0]}\n\nIn ${repo}, see the wiki.\n`,
};
const section = (topic) =>
  `## ${topic}\n\n\`\`\`sh\nmake check ${topic}\n\`\`\`\n\n- First of all, always mind ${topic} in ${topic} work.\n- Second, ask about ${topic} before you change ${topic}.\n`;

const form = fc.constantFrom('pasted', 'pasted', 'pasted', ...Object.keys(FORMS));
const file = fc
  .shuffledSubarray(TOPICS, { minLength: 1 })
  .chain((topics) => fc.tuple(...topics.map((topic) => fc.tuple(fc.constant(topic), form))));
const repo = fc.record(
  { 'CLAUDE.md': file, 'AGENTS.md': file, '.claude/rules/team.md': file, titled: fc.boolean(), imports: fc.boolean() },
  { requiredKeys: ['titled', 'imports'] },
);

function filesFor({ titled, imports, ...written }, name) {
  const files = { 'README.md': name };
  for (const [path, sections] of Object.entries(written)) {
    const text = sections
      .map(([topic, how]) => FORMS[how](section(topic).replace(/make check (\w+)/, 'make check\ncheck $1'), name))
      .join('\n');
    files[path] = (titled ? `# ${name}\n\n` : '') + text;
  }
  if (imports && files['AGENTS.md']) files['CLAUDE.md'] = `@AGENTS.md\n\n${files['CLAUDE.md'] ?? ''}`;
  return files;
}

test('whatever repos have pasted, each agent is told the same afterwards, and a second run changes nothing', () => {
  fc.assert(
    fc.property(fc.array(repo, { minLength: 4, maxLength: 5 }), (shapes) => {
      const fleet = createFleet(
        Object.fromEntries(shapes.map((shape, at) => [`repo${at}`, filesFor(shape, `repo${at}`)])),
      );
      const repos = Object.values(fleet.repos);
      const before = repos.map((each) => told(each));
      expect(fleet.adopt('--yes')).toMatchObject({ status: 0 });
      expect(repos.map((each) => told(each))).toEqual(before);
      const settled = heads([fleet.platform, ...repos]);
      expect(fleet.adopt('--yes').stdout).toMatch(/^No repo was changed/);
      expect(heads([fleet.platform, ...repos])).toEqual(settled);
    }),
    { numRuns: Number(process.env.VALOX_PROPERTY_RUNS ?? 3), endOnFailure: true },
  );
}, 600_000);
