// Lines in a commit message that credit an AI tool. People named Claude, and messages about these tools, are not that.

const TOOL = String.raw`(?:(?:anthropic|openai|google|github|xai) )?(?:claude|chatgpt|gpt-?\d[\w.]*|codex|copilot|cursor|grok|gemini|antigravity|aider|windsurf|cline|opencode|openhands|an? (?:ai|llm)|ai|llm)`;
/** What may follow a tool's name in the name of a product or a model. */
const EDITION = String.raw`(?:[ :-](?:code|cli|agent|ai|app|assist(?:ant)?|bot|build|coding|swe|chat|claude|opus|sonnet|haiku|pro|flash|mini|max|codex|v?\d[\w.]*))*`;

const TOOL_NAME = new RegExp(String.raw`^${TOOL}${EDITION}(?: ?[[(].*)?$`, 'i');
const TOOL_ADDRESS =
  /\b(?:no-?reply|codex|cursoragent|claude|grok)@(?:anthropic\.com|openai\.com|cursor\.com|x\.ai|aider\.chat)\b|\b(?:copilot|(?:claude|devin-ai|gemini-code|google-labs-jules|chatgpt-codex|copilot-swe)[\w-]*\[bot\])@/i;
const TRAILER = /^(?:[a-z]+-)+(?:by|with)[ \t]*:[ \t]*([^<]*)(.*)$/i;
const CREDIT = new RegExp(
  String.raw`^(?:this (?:commit|change|code|pr) was )?(?:co-?)?(?:generated|created|written|made|authored|built|assisted) (?:with|by|using)(?: the)?(?: (?:help|assistance) (?:of|from))? \[?${TOOL}${EDITION}(?:$|[\].!]| ?[(<])`,
  'i',
);

function credits(line: string): boolean {
  // Without the emoji or the Markdown that dresses such a line.
  const text = line.slice(0, 300).replace(/^[^a-z]+|[\s*_]+$/gi, '');
  const [, name, address = ''] = TRAILER.exec(text) ?? [];
  if (name === undefined) return CREDIT.test(text);
  // A first name alone, with an address of its own, is a person.
  const isPerson =
    /^claude$/i.test(name.trim()) && address.includes('@') && !/anthropic|claude\.ai|no-?reply@/i.test(address);
  return TOOL_ADDRESS.test(address) || (TOOL_NAME.test(name.trim()) && !isPerson);
}

/** Git's own comments, and the diff below the scissors of `commit -v`, are no part of the message. */
export function attributionLines(message: string): string[] {
  const [written = ''] = message.split(/^. -{24} >8 -{24}$/m);
  return written.split('\n').filter((line) => !line.startsWith('#') && credits(line));
}
