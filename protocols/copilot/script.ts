import { DUMMY_KEY, payloadKeys, STEP_DESCRIPTION, type ScriptDialect } from '../script.ts';

const edit: ScriptDialect['edit'] = ({ path }, old, replacement) => [
  { name: 'edit', input: { path, old_str: old, new_str: replacement } },
];

export const copilotScript: ScriptDialect = {
  setup: (url, cache) => ({
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: 'claude-sonnet-4.5',
      // Otherwise it unpacks 235 MB into every new home folder.
      COPILOT_PKG_CACHE_HOME: `${cache}/copilot`,
    },
  }),
  shell: (command) => [{ name: 'bash', input: { command, description: STEP_DESCRIPTION } }],
  read: ({ path }) => [{ name: 'view', input: { path } }],
  // `create` refuses a file that exists.
  write: (file, content) =>
    file.text ? edit(file, file.text, content) : [{ name: 'create', input: { path: file.path, file_text: content } }],
  edit,
  spawn: (subagent = 'general-purpose', prompt) => [
    {
      name: 'task',
      input: { agent_type: subagent, name: subagent, description: STEP_DESCRIPTION, prompt, mode: 'sync' },
    },
  ],
  adapt: (call, offered) =>
    call.name === 'bash' && offered.includes('powershell') ? { ...call, name: 'powershell' } : call,
  payloads: {
    keys: payloadKeys({
      'post-tool': ['tool_result'],
      'subagent-start': ['sessionId', 'agentId', 'agentType'],
      'subagent-stop': ['agent_id', 'agent_type', 'last_assistant_message'],
      stop: ['stop_hook_active'],
    }),
    reportsFailure: true,
  },
};
