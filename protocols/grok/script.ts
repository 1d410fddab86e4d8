import { DUMMY_KEY, payloadKeys, STEP_DESCRIPTION, type ScriptDialect } from '../script.ts';

const config = (url: string): string => `[cli]
auto_update = false

[features]
telemetry = false
remote_fetch = false

[models]
default = "scripted"

[model.scripted]
model = "scripted"
base_url = "${url}/v1"
env_key = "VALOX_SCRIPTED_KEY"
api_backend = "chat_completions"
`;

export const grokScript: ScriptDialect = {
  setup: (url) => ({
    env: { VALOX_SCRIPTED_KEY: DUMMY_KEY, GROK_TURN_SUMMARY: '0' },
    args: ['--model', 'scripted'],
    files: { '.grok/config.toml': config(url) },
  }),
  shell: (command) => [{ name: 'run_terminal_command', input: { command, description: STEP_DESCRIPTION } }],
  read: ({ path }) => [{ name: 'read_file', input: { target_file: path } }],
  write: ({ path }, content) => [{ name: 'write', input: { file_path: path, content } }],
  edit: ({ path }, old, replacement) => [
    { name: 'search_replace', input: { file_path: path, old_string: old, new_string: replacement } },
  ],
  spawn: (subagent, prompt) => [
    {
      name: 'spawn_subagent',
      input: { prompt, description: STEP_DESCRIPTION, background: false, subagent_type: subagent },
    },
  ],
  asideTools: ['session_title'],
  hidesSubagents: 'Grok does not tell its model about custom subagents; `valox verify` starts the verifier directly',
  payloads: {
    keys: payloadKeys({
      'pre-tool': ['tool_use_id', 'permissionMode'],
      'post-tool': ['tool_use_id', 'toolResult.exit_code'],
      'subagent-start': ['subagentId', 'subagentType'],
      'subagent-stop': ['subagentId', 'subagentType', 'lastAssistantMessage'],
      stop: ['reason', 'stopHookActive', 'lastAssistantMessage'],
    }),
    reportsFailure: true,
  },
};
