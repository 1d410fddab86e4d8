import { isFlowYaml } from './lists.ts';
import { hashBlock, textAround, type Tool } from './tool.ts';

const FILES = ['.pre-commit-config.yaml', '.pre-commit-config.yml'];

const asRegex = (place: string): string =>
  place.replace(/[^\w/\u0080-\uffff-]/g, '\\$&') + (place.endsWith('/') ? '' : '$');

/** It hands each hook its files by name, which passes most tools' own ignore lists. */
export const preCommit: Tool = {
  name: 'pre-commit',
  files: FILES,
  choose: ({ has }) => FILES.find(has),
  render(file, { repo, places }) {
    const text = textAround(repo, file, 'hash');
    // Each key may stand once, and people seldom set `files`.
    const key = ['files', 'exclude'].find((each) => !new RegExp(`^["']?${each}["']?:`, 'm').test(text));
    if (!key || isFlowYaml(text)) return undefined;
    const choices = places.map((place, index) => `  ${index > 0 ? '|' : ' '} ${asRegex(place)}`);
    return hashBlock(file, [`${key}: |`, `  (?x)^(${key === 'files' ? '?!' : ''}`, ...choices, '  )']);
  },
};
