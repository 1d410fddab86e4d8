// A tiny project with real tests, and a platform that holds it to the verifier and the gates.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from './world.ts';

export const SHOP_FILES = {
  'README.md': '# Shop\n',
  '.gitignore': 'scratch/\n',
  'package.json': '{ "scripts": { "test": "node check.js" } }\n',
  'src/cart.js': 'exports.total = 1;\n',
  'check.js': "process.exit(require('./src/cart.js').total > 0 ? 0 : 1);\n",
};

export const shopSources = (policy = 'gates:\n  test-command: [npm test, node check.js]\n') => ({
  'shared/rules/scope.md': '# Scope\n\nDo what was asked.\n',
  'shared/agents/valox-verifier.md': readFileSync(join(PROJECT_ROOT, 'shared/agents/valox-verifier.md')),
  'consumers/shop/policy.yaml': policy,
});
