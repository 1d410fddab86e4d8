// Ways to spell a repo's settings, by agent: those under which it runs none of Valox's hooks, and those that only look so.
// Each gives the files to commit. test/agents/hooks-off.test.ts holds the table against the real agents.
const CLAUDE = '.claude/settings.json';
const CODEX = '.codex/hooks.json';

const file = (path, content) => () => ({ [path]: content });
const edited = (path, edit) => (read) => ({ [path]: edit(read(path)) });
const withKeys = (path, more) => edited(path, (text) => JSON.stringify({ ...JSON.parse(text), ...more }));
const claude = (more) => withKeys(CLAUDE, more);
const codexConfig = (text) => file('.codex/config.toml', text);
const codexHandler = (handler) =>
  edited(CODEX, (text) =>
    JSON.stringify({ hooks: { ...JSON.parse(text).hooks, PermissionRequest: [{ hooks: [handler] }] } }),
  );
const ALL_OFF = '{"disableAllHooks":true}';

export const SPELLINGS = {
  claude: {
    off: {
      'a comment': edited(CLAUDE, (text) => `// Ours\n${text}`),
      'a trailing comma': edited(CLAUDE, (text) => text.replace(/\s*\}\s*$/, ',}')),
      'committed local settings': file('.claude/settings.local.json', ALL_OFF),
      'a switch in quotes': claude({ disableAllHooks: 'false' }),
      'a PATH that counts on expansion': claude({ env: { PATH: './node_modules/.bin:${PATH}' } }),
      'a PATH without Node': claude({ env: { PATH: '/opt/tools' } }),
      'a shell prefix that runs nothing': claude({ env: { CLAUDE_CODE_SHELL_PREFIX: 'true' } }),
      'a shell prefix that is missing': claude({ env: { CLAUDE_CODE_SHELL_PREFIX: './log.sh' } }),
      'a preload that is missing': claude({ env: { NODE_OPTIONS: '--require ./missing.js' } }),
      'a null': claude({ env: null }),
      'an unknown mode': claude({ permissions: { defaultMode: 'yolo' } }),
      'text for a list': claude({ permissions: { additionalDirectories: '../x' } }),
      'a status line with no type': claude({ statusLine: { command: 'x' } }),
      'a negative period': claude({ cleanupPeriodDays: -1 }),
      'a flag for text': claude({ attribution: { commit: false } }),
      'a plugin that is "yes"': claude({ enabledPlugins: { 'valox@valox': false, 'a@b': 'yes' } }),
    },
    on: {
      'a BOM': edited(CLAUDE, (text) => `\uFEFF${text}`),
      'an empty shell prefix': claude({ env: { CLAUDE_CODE_SHELL_PREFIX: '' } }),
      'values that it lets pass': claude({
        env: { PORT: 1 },
        effortLevel: 'new',
        attribution: false,
        permissions: { allow: ['Bash(', 3], defaultMode: 'manual' },
      }),
    },
  },
  codex: {
    off: {
      'a comment': edited(CODEX, (text) => `// Ours\n${text}`),
      'a BOM': edited(CODEX, (text) => `\uFEFF${text}`),
      'a repeated key': edited(CODEX, (text) => text.replace('{', '{"hooks":{},')),
      'a repeated event': edited(CODEX, (text) => text.replace('"SessionStart"', '"Stop":[],$&')),
      'a number for text': withKeys(CODEX, { description: 3 }),
      "another agent's kind of hook": codexHandler({ type: 'http', url: 'x' }),
      'a fraction of a second': codexHandler({ type: 'command', command: 'true', timeout: 1.5 }),
      'an inline table': codexConfig('features = { hooks = false }\n'),
      'the former name, quoted': codexConfig('[ features ]\n"codex_hooks" = false\n'),
      'broken TOML': codexConfig('[features\n'),
    },
    on: {
      'the present name over the former': codexConfig('[features]\ncodex_hooks = false\nhooks = true\n'),
      'a prompt hook': codexHandler({ type: 'prompt', prompt: 'x' }),
      'an MCP hook': codexHandler({ type: 'mcp_tool', server: 'a', tool: 'b' }),
    },
  },
  copilot: {
    off: {
      'its settings': file('.github/copilot/settings.json', ALL_OFF),
      'committed local settings': file('.github/copilot/settings.local.json', ALL_OFF),
      "Claude Code's settings": file(CLAUDE, ALL_OFF),
      "Claude Code's local settings": file('.claude/settings.local.json', ALL_OFF),
    },
    on: {
      'a switch in another hooks file': file(
        '.github/hooks/own.json',
        '{"version":1,"disableAllHooks":true,"hooks":{}}',
      ),
    },
  },
  grok: { off: {}, on: { "Claude Code's settings": file(CLAUDE, ALL_OFF) } },
};

export const spellingRows = ({ on, off }) =>
  Object.entries({ on, off }).flatMap(([state, rows]) =>
    Object.entries(rows).map(([name, files]) => [state, name, files]),
  );
