// Lines in a commit message that credit an AI tool. People named Claude, and messages about these tools, are not that.

const TOOL = String.raw`(?:(?:anthropic|openai|google|github|xai) )?(?:claude|chatgpt|gpt-?\d[\w.]*|codex|copilot|cursor|grok|gemini|antigravity|aider|windsurf|cline|opencode|openhands|crush|qwen|devin|amp|junie|jules|kiro|warp|droid|factory droid|amazon q|roo|kilo|augment|mistral vibe|replit|an? (?:ai|llm)|ai|llm)`;
/** What may follow a tool's name in the name of a product or a model. */
const EDITION = String.raw`(?:[ :-](?:code|cli|agent|ai|app|assist(?:ant)?|bot|build|coder|coding|developer|swe|chat|claude|opus|sonnet|haiku|pro|flash|mini|max|codex|v?\d[\w.]*))*`;

const TOOL_NAME = new RegExp(String.raw`^${TOOL}${EDITION}(?: ?[[(].*)?$`, 'i');
const TOOL_ADDRESS =
  /\b(?:no-?reply|codex|cursoragent|claude|grok)@(?:anthropic\.com|openai\.com|cursor\.com|x\.ai|aider\.chat)\b|\b(?:copilot|(?:claude|devin-ai|gemini-code|google-labs-jules|chatgpt-codex|copilot-swe)[\w-]*\[bot\])@/i;
/** Agents that sign with a mailbox at their maker's, or as a GitHub app. */
const OTHER_ADDRESS =
  /\b(?:amp@ampcode\.com|crush@charm\.land|(?:oz-)?agent@warp\.dev|junie@jetbrains\.com|qwen-coder@alibabacloud\.com|openhands@all-hands\.dev|noreply@opencode\.ai|vibe@mistral\.ai|(?:factory-droid|cursor|amazon-q-developer)\[bot\]@)/i;
/** A link back to the session that made the commit. */
const SESSION =
  /^(?:(?:claude|copilot|codex|cursor|grok)-session(?:-id|-url)?|agent-logs-url|amp-thread(?:-id)?|replit-commit-(?:author|session-id))[ \t]*:[ \t]*\S+$|^https:\/\/(?:claude\.ai\/code\/session_|chatgpt\.com\/codex\/tasks\/)\S+$/i;
/** These are also people's names. */
const FIRST_NAME = /^(?:claude|devin|jules|junie|kiro|amp|roo|augment)$/i;
const TRAILER = /^(?:[a-z]+-)+(?:by|with)[ \t]*:[ \t]*([^<]*)(.*)$/i;
const CREDIT = new RegExp(
  String.raw`^(?:this (?:commit|change|code|pr) was )?(?:co-?)?(?:(?:ai-)?generated|created|written|made|authored|built|assisted) (?:with|by|using)(?: the)?(?: (?:help|assistance) (?:of|from))? \[?${TOOL}${EDITION}(?:$|[\].!]| ?[(<]| via | ?\p{Extended_Pictographic})`,
  'iu',
);

function credits(line: string): boolean {
  // Without the emoji or the Markdown that dresses such a line.
  const text = line.slice(0, 300).replace(/^[^a-z]+|[\s*_]+$/gi, '');
  const [, name, address = ''] = TRAILER.exec(text) ?? [];
  if (name === undefined) return CREDIT.test(text) || SESSION.test(text);
  // A first name alone, with an address of its own, is a person.
  const isPerson =
    FIRST_NAME.test(name.trim()) && address.includes('@') && !/anthropic|claude\.ai|no-?reply@/i.test(address);
  return TOOL_ADDRESS.test(address) || OTHER_ADDRESS.test(address) || (TOOL_NAME.test(name.trim()) && !isPerson);
}

/** Git's own comments, and the diff below the scissors of `commit -v`, are no part of the message. */
export function attributionLines(message: string): string[] {
  const [written = ''] = message.split(/^. -{24} >8 -{24}$/m);
  return written.split('\n').filter((line) => !line.startsWith('#') && credits(line));
}
