import { quoteArgument } from '../../core/text.ts';
import { DUMMY_KEY, payloadKeys, type ScriptDialect, type ScriptedStep } from '../script.ts';

// The model's name picks the tool set: every other bundled model gets only one tool, which runs JavaScript.
const MODEL = 'model = "gpt-5.5"';
const PROVIDER = 'model_provider = "scripted"';

const config = (url: string): string => `${MODEL}
${PROVIDER}
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "VALOX_SCRIPTED_KEY"
`;

const shell = (cmd: string): ScriptedStep[] => [
  { name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } },
];

const marked = (mark: string, text: string): string[] =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => mark + line);

const patch = (...lines: string[]): ScriptedStep[] => [
  { name: 'apply_patch', input: ['*** Begin Patch', ...lines, '*** End Patch', ''].join('\n') },
];

/** A patch replaces whole lines, so `part` is widened to the lines that it touches. */
function linesAround(text: string, part: string): string {
  const at = text.indexOf(part);
  if (at < 0) return part;
  const end = text.indexOf('\n', at + part.length - 1);
  return text.slice(text.slice(0, at).lastIndexOf('\n') + 1, end < 0 ? undefined : end + 1);
}

const SUBAGENT_TOOLS = 'multi_agent_v1';

export const codexScript: ScriptDialect = {
  setup: (url) => ({
    env: { VALOX_SCRIPTED_KEY: DUMMY_KEY },
    args: ['--config', MODEL, '--config', PROVIDER],
    files: { '.codex/config.toml': config(url) },
  }),
  shell,
  read: ({ path }) => shell(`cat ${quoteArgument(path)}`),
  write: ({ path }, content) => patch(`*** Add File: ${path}`, ...marked('+', content)),
  edit({ path, text = '' }, old, replacement) {
    const before = linesAround(text, old);
    const after = before.replace(old, () => replacement);
    return patch(`*** Update File: ${path}`, '@@', ...marked('-', before), ...(after ? marked('+', after) : []));
  },
  spawn: (subagent, prompt) => [
    { name: 'spawn_agent', namespace: SUBAGENT_TOOLS, input: { agent_type: subagent, message: prompt } },
    (result) => ({
      name: 'wait_agent',
      namespace: SUBAGENT_TOOLS,
      input: { targets: [/"agent_id":\s*"([^"]+)"/.exec(result)?.[1]], timeout_ms: 120_000 },
    }),
  ],
  adapt({ name, input, namespace }, offered) {
    if (!offered.includes('exec') || !['exec_command', 'apply_patch'].includes(name)) return { name, input, namespace };
    return { name: 'exec', input: `text(await tools.${name}(${JSON.stringify(input)}))` };
  },
  revealSubagents: { tool: 'tool_search', input: { query: 'spawn_agent' } },
  payloads: {
    keys: payloadKeys({
      'pre-tool': ['tool_use_id'],
      // The exit code is only in the transcript, under the call's id.
      'post-tool': ['tool_use_id', 'tool_response', 'transcript_path'],
      'subagent-start': ['agent_id', 'agent_type'],
      'subagent-stop': ['agent_id', 'agent_type', 'last_assistant_message'],
      stop: ['stop_hook_active', 'last_assistant_message'],
    }),
    reportsFailure: false,
  },
};
