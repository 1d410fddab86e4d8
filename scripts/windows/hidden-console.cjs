// Runs Node again with a hidden console, which all that it starts inherits, as from a terminal. Without one, sh.exe
// asks Wine for a console window and waits for ever.
const { spawn } = require('node:child_process');

// Node aborts where it reads the title of a console that has none.
const args = ['--title=valox', ...process.argv.slice(2)];
const child = spawn(process.execPath, args, { windowsHide: true, stdio: ['ignore', 'pipe', 'pipe'] });
child.stdout.pipe(process.stdout);
child.stderr.pipe(process.stderr);
child.on('exit', (status) => {
  process.exitCode = status ?? 1;
  // A process that the child left behind keeps the pipes open.
  setTimeout(() => process.exit(), 2000).unref();
});
