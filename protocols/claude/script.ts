import {
  DUMMY_KEY,
  payloadKeys,
  STEP_DESCRIPTION,
  type ScriptDialect,
  type ScriptedFile,
  type ScriptedSetup,
  type ScriptedStep,
} from '../script.ts';

const read = ({ path }: ScriptedFile): ScriptedStep[] => [{ name: 'Read', input: { file_path: path } }];

/** Claude Code refuses to change a file that the session has not read. */
const readFirst = (file: ScriptedFile): ScriptedStep[] => (file.text === undefined ? [] : read(file));

const PROVIDERS = ['BEDROCK', 'VERTEX', 'FOUNDRY', 'MANTLE', 'GATEWAY', 'ANTHROPIC_AWS', 'ANTHROPIC_GOOGLE_CLOUD'];

function setup(url: string): ScriptedSetup {
  const env = {
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };
  const noProvider = Object.fromEntries(PROVIDERS.map((name) => [`CLAUDE_CODE_USE_${name}`, '']));
  const noProxy = { NO_PROXY: '127.0.0.1', no_proxy: '127.0.0.1' };
  const settings = { apiKeyHelper: '', env: { ...env, ...noProvider, ...noProxy, ANTHROPIC_AUTH_TOKEN: '' } };
  return { env, args: ['--settings', JSON.stringify(settings)] };
}

export const claudeScript: ScriptDialect = {
  setup,
  shell: (command) => [{ name: 'Bash', input: { command } }],
  read,
  write: (file, content) => [...readFirst(file), { name: 'Write', input: { file_path: file.path, content } }],
  edit: (file, old, replacement) => [
    ...readFirst(file),
    { name: 'Edit', input: { file_path: file.path, old_string: old, new_string: replacement } },
  ],
  spawn: (subagent = 'general-purpose', prompt) => [
    {
      name: 'Agent',
      input: { description: STEP_DESCRIPTION, prompt, subagent_type: subagent, run_in_background: false },
    },
  ],
  // Windows without Git Bash has no Bash tool.
  adapt: (call, offered) =>
    call.name === 'Bash' && !offered.includes('Bash') && offered.includes('PowerShell')
      ? { ...call, name: 'PowerShell' }
      : call,
  payloads: {
    keys: payloadKeys({
      'pre-tool': ['tool_use_id', 'permission_mode'],
      'post-tool': ['tool_use_id'],
      'subagent-start': ['agent_id', 'agent_type'],
      'subagent-stop': ['agent_id', 'agent_type', 'last_assistant_message'],
      stop: ['stop_hook_active', 'last_assistant_message'],
    }),
    reportsFailure: true,
  },
};
