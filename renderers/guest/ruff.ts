import { tomlList } from './lists.ts';
import { asGlob } from './places.ts';
import type { Tool } from './tool.ts';

const CONFIGS = ['.ruff.toml', 'ruff.toml'];
const IN_PYPROJECT = 'pyproject.toml#ruff';

/** The comments in a script are not enough: Ruff trims lines under `fmt: off`, and formats the Python in Markdown. */
export const ruff: Tool = {
  name: 'Ruff',
  files: [...CONFIGS, IN_PYPROJECT],
  choose({ has, text, mentions }, languages) {
    if (!languages.includes('*.py')) return undefined;
    const own = CONFIGS.find(has);
    if (own || (mentions(/\b(black|flake8)\b/) && !mentions(/\bruff\b/))) return own;
    return /^\[tool\.ruff\b/m.test(text('pyproject.toml')) ? IN_PYPROJECT : CONFIGS[0];
  },
  render: (file, { repo, places }) =>
    tomlList(
      repo,
      file,
      CONFIGS.includes(file) ? '' : 'tool.ruff',
      'extend-exclude',
      places.map((place) => `./${asGlob(place)}`),
    ),
};
