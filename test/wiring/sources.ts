/** A small platform with one of everything that travels. */
export const SOURCES = {
  'shared/rules/evidence.md':
    '---\nwhy: Claims go unchecked.\n---\n# Evidence\n\nRun the tests before you say they pass.\n',
  'shared/rules/scope.md': '# Scope\n\nChange only what was asked.\n',
  'shared/skills/release/SKILL.md':
    '---\nname: release\ndescription: Use when cutting a release.\n---\nRun the script.\n',
  'shared/skills/release/references/a.md': 'Side file.\n',
  'shared/skills/release/tag.sh': '#!/bin/sh\necho tag\n',
  'shared/scripts/lint.sh': '#!/bin/sh\necho lint\n',
  'consumers/shop/rules/money.md': '---\nglobs: src/**/*.ts\n---\n# Money\n\nKeep amounts in whole cents.\n',
  'consumers/secret-merger/rules/quiet.md': '# Quiet\n\nThe other project has a private rule.\n',
};

export const RULES_ONLY = { 'shared/rules/scope.md': SOURCES['shared/rules/scope.md'] };

export const SCOPE_FILE = '.claude/rules/valox/scope.md';

export const readJson = (repo, path) => JSON.parse(repo.read(path));

export function editJson(repo, path, change) {
  const value = readJson(repo, path);
  change(value);
  repo.write({ [path]: JSON.stringify(value, null, 2) });
}

export const codesOf = (result) => result.json().findings.map(({ code }) => code);
