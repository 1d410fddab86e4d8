import { DUMMY_KEY, payloadKeys, STEP_DESCRIPTION, type ScriptDialect } from '../script.ts';

const MODEL = 'scripted/scripted';

const settings = (url: string): string =>
  JSON.stringify({
    model: MODEL,
    share: 'disabled',
    enabled_providers: ['scripted'],
    provider: {
      scripted: {
        npm: '@ai-sdk/openai-compatible',
        options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
        models: { scripted: {} },
      },
    },
  });

export const opencodeScript: ScriptDialect = {
  setup: (url) => ({
    env: {
      // These settings outrank a repo's own.
      OPENCODE_CONFIG_CONTENT: settings(url),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      // Before it loads any plugin, it installs a package that Valox's does not need.
      npm_config_offline: 'true',
    },
    args: ['--model', MODEL],
  }),
  shell: (command) => [{ name: 'bash', input: { command } }],
  read: ({ path }) => [{ name: 'read', input: { filePath: path } }],
  write: ({ path }, content) => [{ name: 'write', input: { filePath: path, content } }],
  edit: ({ path }, oldString, newString) => [{ name: 'edit', input: { filePath: path, oldString, newString } }],
  spawn: (subagent = 'general', prompt) => [
    { name: 'task', input: { subagent_type: subagent, description: STEP_DESCRIPTION, prompt } },
  ],
  payloads: {
    keys: payloadKeys({
      'pre-tool': ['tool_use_id'],
      'post-tool': ['tool_use_id', 'tool_response.exit'],
      'subagent-start': ['agent_id', 'agent_type'],
      'subagent-stop': ['agent_id', 'agent_type', 'last_assistant_message'],
      stop: ['stop_hook_active', 'last_assistant_message'],
    }),
    reportsFailure: true,
  },
};
