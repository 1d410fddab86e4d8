// Preloaded into the CLI to make its Nth write go wrong: VALOX_FAULT is `kill:N`, `full:N` or `readonly:FOLDER`.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

const [, kind, argument] = /^(\w+):(.*)$/.exec(process.env.VALOX_FAULT);
let writes = 0;

function fail(code, name, path) {
  throw Object.assign(new Error(`${code}: injected fault, ${name} '${path}'`), { code });
}

for (const name of ['writeFileSync', 'renameSync', 'unlinkSync']) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (typeof path !== 'string' || !path.startsWith(process.cwd())) return real(path, ...rest);
    if (kind === 'readonly') return path.startsWith(argument) ? fail('EACCES', name, path) : real(path, ...rest);
    if (kind === 'kill' || name === 'writeFileSync') writes += 1;
    const due = writes >= Number(argument) && (kind === 'kill' || name === 'writeFileSync');
    if (!due) return real(path, ...rest);
    if (name === 'writeFileSync') real(path, Buffer.from(rest[0]).subarray(0, 10), rest[1]);
    if (kind === 'kill') process.kill(process.pid, 'SIGKILL');
    return fail('ENOSPC', name, path);
  };
}
syncBuiltinESMExports();
