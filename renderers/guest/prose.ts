// Markdown linters and spell checkers.
import { ignoreFileTool } from './javascript.ts';
import { findSetting, jsonList, tomlList, yamlList } from './lists.ts';
import { asGlob, asIgnoreLine } from './places.ts';
import { hashBlock, textAround, withEndings, type Host, type Tool } from './tool.ts';

const MARKDOWNLINT_RULES = withEndings('.markdownlint', 'rc', '.json', '.jsonc', '.yaml', '.yml');
const CLI2_CONFIGS = withEndings('.markdownlint-cli2', '.jsonc', '.yaml', '.cjs', '.mjs');

/** For tools that take the same keys in JSON, YAML or a script. */
function addToList(file: string, { repo }: Host, key: string, values: string[]): ReturnType<Tool['render']> {
  if (/\.jsonc?$/.test(file)) return jsonList(repo, file, key, values);
  return /\.ya?ml$/.test(file) ? yamlList(repo, file, key, values) : undefined;
}

const markdownlintCli2: Tool = {
  name: 'markdownlint-cli2',
  files: CLI2_CONFIGS,
  choose({ has, text, mentions }) {
    // Rules alone do not say which of the two programs reads them.
    const mayBeUsed = mentions(/markdownlint-cli2/) || (MARKDOWNLINT_RULES.some(has) && !mentions(/markdownlint/));
    const wouldHideConfig = /"markdownlint-cli2"\s*:\s*\{/.test(text('package.json'));
    return CLI2_CONFIGS.find(has) ?? (mayBeUsed && !wouldHideConfig ? CLI2_CONFIGS[0] : undefined);
  },
  render: (file, host) => addToList(file, host, 'ignores', host.places.map(asGlob)),
};

const CSPELL_CONFIGS = ['cspell', '.cspell', 'cSpell', 'cspell.config', '.cspell.config'].flatMap((stem) =>
  withEndings(stem, '.json', '.jsonc', '.yaml', '.yml', '.js', '.cjs', '.mjs', '.toml'),
);

const cspell: Tool = {
  name: 'cspell',
  files: CSPELL_CONFIGS,
  choose({ has, text, mentions }) {
    const wouldHideConfig = /"cspell"\s*:\s*\{/.test(text('package.json')) || has('.vscode/cspell.json');
    return CSPELL_CONFIGS.find(has) ?? (mentions(/\bcspell\b/) && !wouldHideConfig ? 'cspell.json' : undefined);
  },
  render: (file, host) => addToList(file, host, 'ignorePaths', [...new Set([...host.places, file])].map(asIgnoreLine)),
};

const TYPOS_CONFIGS = ['typos.toml', '_typos.toml', '.typos.toml'];

const typos: Tool = {
  name: 'typos',
  files: [...TYPOS_CONFIGS, 'pyproject.toml#typos'],
  choose({ has, text, mentions }) {
    const own = TYPOS_CONFIGS.find(has);
    if (own) return own;
    if (/^\[tool\.typos\b/m.test(text('pyproject.toml'))) return 'pyproject.toml#typos';
    const wouldHideConfig = /^\[.*\bmetadata\.typos\b/m.test(text('Cargo.toml'));
    return mentions(/crate-ci\/typos|typos-cli/) && !wouldHideConfig ? '.typos.toml' : undefined;
  },
  render: (file, { repo, places }) =>
    tomlList(
      repo,
      file,
      file === 'pyproject.toml' ? 'tool.typos.files' : 'files',
      'extend-exclude',
      places.map(asIgnoreLine),
    ),
};

const codespell: Tool = {
  name: 'codespell',
  files: ['.codespellrc', 'setup.cfg', 'pyproject.toml#codespell'],
  choose({ has, text, mentions }) {
    if (findSetting(text('setup.cfg'), 'codespell', 'skip').setting) return 'setup.cfg';
    // A later file's `skip` replaces that of pyproject.toml.
    if (findSetting(text('pyproject.toml'), 'tool.codespell', 'skip').setting) return 'pyproject.toml#codespell';
    return has('.codespellrc') || mentions(/\bcodespell\b/) ? '.codespellrc' : undefined;
  },
  render(file, { repo, places }) {
    const { heading, setting } = findSetting(textAround(repo, file, 'hash'), 'codespell', 'skip');
    // It compares paths as they were given: with `./` when it walks the repo, and without when a hook names them.
    const globs = places.map((place) => asGlob(place).replace('**', '*')).flatMap((glob) => [glob, `./${glob}`]);
    if (file === 'pyproject.toml') return tomlList(repo, file, 'tool.codespell', 'skip', globs);
    if (setting) return hashBlock(file, [`  ,${globs.join(',')},`], { below: setting });
    const skip = `skip = ${globs.join(',')}`;
    return heading ? hashBlock(file, [skip], { below: heading }) : hashBlock(file, ['[codespell]', skip]);
  },
};

export const PROSE_TOOLS: Tool[] = [
  ignoreFileTool('markdownlint', '.markdownlintignore', MARKDOWNLINT_RULES, /markdownlint(?!-cli2)/),
  markdownlintCli2,
  cspell,
  typos,
  codespell,
];
