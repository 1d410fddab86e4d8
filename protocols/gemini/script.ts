import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { formatJson } from '../../core/formats/json.ts';
import { decodeText } from '../../core/text.ts';
import { DUMMY_KEY, payloadKeys, STEP_DESCRIPTION, type ScriptDialect } from '../script.ts';

const MODEL = 'gemini-2.5-flash';
const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
};

export const geminiScript: ScriptDialect = {
  setup: (url) => ({
    env: {
      GEMINI_API_KEY: DUMMY_KEY,
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_MODEL: MODEL,
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    files: { '.gemini/settings.json': formatJson(SETTINGS) },
  }),
  // It offers a repo's subagent only once the person has accepted that very text.
  consents(root, repo) {
    const hashes = repo.list('.gemini/agents').map((path) => {
      const bytes = repo.read(path) ?? Buffer.alloc(0);
      const name = /^name: *["']?([\w-]+)/m.exec(decodeText(bytes))?.[1] ?? posix.basename(path, '.md');
      return [name, createHash('sha256').update(bytes).digest('hex')];
    });
    return { '.gemini/acknowledgments/agents.json': formatJson({ [root]: Object.fromEntries(hashes) }) };
  },
  shell: (command) => [{ name: 'run_shell_command', input: { command, description: STEP_DESCRIPTION } }],
  read: ({ path }) => [{ name: 'read_file', input: { file_path: path } }],
  write: ({ path }, content) => [{ name: 'write_file', input: { file_path: path, content } }],
  edit: ({ path }, old_string, new_string) => [
    { name: 'replace', input: { file_path: path, instruction: STEP_DESCRIPTION, old_string, new_string } },
  ],
  spawn: (agent_name = 'generalist', prompt) => [{ name: 'invoke_agent', input: { agent_name, prompt } }],
  subagentAnswer: (subagent, text) => ({
    name: 'complete_task',
    input: { result: subagent ? text : { response: text } },
  }),
  payloads: {
    keys: payloadKeys({
      'post-tool': ['tool_response.llmContent'],
      'subagent-start': ['transcript_path', 'tool_input.agent_name'],
      'subagent-stop': ['transcript_path', 'tool_input.result'],
      stop: ['transcript_path', 'stop_hook_active'],
    }),
    reportsFailure: true,
  },
};
