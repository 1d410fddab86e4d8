// The entry of each of the runtime's files: an object that holds its modules by name.
import { root } from '../bundle-options.mjs';

const entry = (lines) => ({ contents: lines.join('\n'), resolveDir: root, sourcefile: 'contents' });

/** Each module is a getter, so esbuild runs it at its first use. */
export function ownContents(names) {
  return entry([
    'const started = {};',
    'module.exports = {',
    ...names.map((name) => `get "${name}"() { return started["${name}"] ??= require("./${name}"); },`),
    '};',
  ]);
}

/** Only the exports that `ownCode` picks (see link.mjs), so that esbuild drops the rest of a library. */
export function libraryContents(names, exportsOf, ownCode) {
  const imports = [];
  const members = names.map((name) => {
    if (ownCode.includes(`["${name}"];`)) return `"${name}": require("${name}"),`;
    const local = (key) => `${name.replace(/\W/g, '_')}_${key}`;
    const used = exportsOf
      .get(name)
      .filter((key) => ownCode.includes(`["${name}"].${key}${key === 'default' ? ' ' : ')'}`));
    imports.push(`import { ${used.map((key) => `${key} as ${local(key)}`).join(', ')} } from "${name}";`);
    return `"${name}": { ${used.map((key) => `${key}: ${local(key)}`).join(', ')} },`;
  });
  return entry([...imports, 'module.exports = {', ...members, '};']);
}
