// Compiles each core/schemas/NAME.schema.json to a standalone validator, since compiling at run time costs about 70 ms.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import standalone from 'ajv/dist/standalone/index.js';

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
    const text = readFileSync(join(folder, file), 'utf8');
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
