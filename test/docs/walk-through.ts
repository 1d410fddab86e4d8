// Runs the walk-through of one page, in one shell session on a scratch computer. In the order of the page:
//   ```console           `$ ` starts a command, and the lines below it are its whole output
//   ```lang file=PATH    is written to PATH in the home folder, or added to it with append=PATH
//   <!-- run: ... -->    is set-up in bash, which the page does not show
import { symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { occurrences, pathWithoutAgents } from '../support/agents.ts';
import { toolPath } from '../support/tools.ts';
import { CLI, createWorld } from '../support/world.ts';

const STEP =
  /^```console\n(?<session>[^]*?)^```$|^```\w+ (?<mode>file|append)=(?<path>\S+)\n(?<text>[^]*?)^```$|^<!-- run: (?<setUp>.+) -->$/gm;
const END = '--end of step--';

const SHELLS = {
  bash: { status: '$?', start: (script) => ['bash', ['-c', `exec 2>&1; . "${script}"`]] },
  powershell: {
    status: '$(if ($?) { 0 } else { 1 })',
    start: (script) => [toolPath('pwsh', 'powershell'), ['-NoProfile', '-File', script]],
  },
};

const commandsIn = (session) => [...session.matchAll(/^\$ (.+)$/gm)].map(([, command]) => command);

/** Hashes and times differ from run to run. */
const steady = (text) =>
  text.replace(/\b[0-9a-f]{7,64}\b/g, 'HASH').replace(/\d{4}-\d\d-\d\d[T ][\d:]+(-\w{6})?/g, 'TIME');

/** A command that any shell can run. */
function writingCommand(world, { mode, path, text }, index) {
  const target = join(world.home, path);
  world.folder('.').write({
    [`write-${index}.cjs`]: `const fs = require('node:fs');
      fs.mkdirSync(${JSON.stringify(dirname(target))}, { recursive: true });
      fs.${mode === 'append' ? 'append' : 'write'}FileSync(...${JSON.stringify([target, text])});`,
  });
  return `node "${join(world.root, `write-${index}.cjs`)}"`;
}

function runAll(world, commands, shell) {
  const { status, start } = SHELLS[shell];
  world.folder('.').write({
    'bin/.keep': '',
    'home/.gitconfig': '[user]\nname = You\nemail = you@example.com\n[init]\ndefaultBranch = main\n',
    'steps.ps1': commands.map((command) => `${command}\necho "${END} ${status}"\n`).join(''),
  });
  symlinkSync(CLI, join(world.root, 'bin/valox'));
  const env = {
    PATH: [join(world.root, 'bin'), pathWithoutAgents()].join(delimiter),
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
    DOTNET_ROOT: join(dirname(toolPath('pwsh', 'powershell') ?? '.'), '../lib/dotnet'),
  };
  const { stdout, stderr } = world.run(...start(join(world.root, 'steps.ps1')), { cwd: world.home, env });
  const results = [...stdout.replaceAll(world.home, '~').matchAll(new RegExp(`([^]*?)${END} (\\d+)\n`, 'g'))];
  if (stderr || results.length !== commands.length) throw new Error(`The session broke:\n${stdout}${stderr}`);
  return results.map(([, output, code], index) => {
    // Exit code 1 is a finding, which a page may show. 2 means that the command could not run.
    if (Number(code) > (output ? 1 : 0)) throw new Error(`$ ${commands[index]}\n${output}exit code ${code}`);
    return output;
  });
}

/** The page with each command's real output. A page that differs only in hashes and times is left as it is. */
export function withRealOutput(markdown, shell = 'bash') {
  const world = createWorld();
  const commands = [...markdown.matchAll(STEP)].flatMap(({ groups, index }) => {
    if (groups.session) return commandsIn(groups.session);
    return groups.setUp ? `{ ${groups.setUp}; } > /dev/null || exit` : writingCommand(world, groups, index);
  });
  const outputs = runAll(world, commands, shell);
  const refreshed = markdown.replace(STEP, (step, session) => {
    if (!session) {
      outputs.shift();
      return step;
    }
    const lines = commandsIn(session).map((command) => `$ ${command}\n${outputs.shift()}`);
    return `\`\`\`console\n${lines.join('')}\`\`\``;
  });
  // A refresh must not write a new failure into the manual. To show one, begin its output with `error:` by hand.
  if (occurrences(refreshed, '\nerror:') > occurrences(markdown, '\nerror:')) throw new Error(refreshed);
  // All or nothing, since a page names one commit in several outputs.
  return steady(refreshed) === steady(markdown) ? markdown : refreshed;
}
