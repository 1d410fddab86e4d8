// Compiles each core/schemas/NAME.schema.json to a standalone validator, since compiling at run time costs about 70 ms.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';
import { buildSync } from 'esbuild';

// Node 20 cannot import TypeScript.
const entryPoints = [join(import.meta.dirname, '../core/agents.ts')];
const [registry] = buildSync({ entryPoints, bundle: true, format: 'esm', write: false }).outputFiles;
const { AGENT_IDS, HEADLESS_AGENTS } = await import(`data:text/javascript,${encodeURIComponent(registry.text)}`);

/** In a schema, each of these stands for its ids: as an item of `enum`, or as a key of `properties`. */
const PLACEHOLDERS = { $AGENTS: AGENT_IDS, $HEADLESS_AGENTS: HEADLESS_AGENTS };
const expand = (word) => (Object.hasOwn(PLACEHOLDERS, word) ? PLACEHOLDERS[word] : [word]);

function withAgentIds(key, value) {
  if (key === 'enum') return value.flatMap(expand);
  if (key !== 'properties') return value;
  return Object.fromEntries(Object.entries(value).flatMap(([name, schema]) => expand(name).map((id) => [id, schema])));
}

const DECLARATION = `import type { Validator } from '../validate.ts';
declare const validate: Validator;
export = validate;
`;

export function compileSchemas(folder, publishTo) {
  const generated = join(folder, 'generated');
  rmSync(generated, { recursive: true, force: true });
  mkdirSync(generated);
  mkdirSync(publishTo, { recursive: true });
  const files = readdirSync(folder).filter((file) => file.endsWith('.schema.json'));
  const ajv = new Ajv({ code: { source: true }, allErrors: true, allowUnionTypes: true, inlineRefs: false });
  for (const file of files) {
    const written = JSON.parse(readFileSync(join(folder, file), 'utf8'), withAgentIds);
    const text = `${JSON.stringify(written, null, 2)}\n`;
    // Descriptions are for editors, and would be copied into the validator.
    const schema = JSON.parse(text, (key, value) =>
      key === 'description' && typeof value === 'string' ? undefined : value,
    );
    ajv.addSchema(schema, file);
    writeFileSync(join(publishTo, file), text);
  }
  for (const file of files) {
    const name = file.replace('.schema.json', '');
    writeFileSync(join(generated, `${name}.cjs`), standalone(ajv, ajv.getSchema(file)));
    writeFileSync(join(generated, `${name}.d.cts`), DECLARATION);
  }
}
