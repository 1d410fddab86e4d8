import type { ToolCall } from '../../core/hooks/events.ts';
import { Actor, isUrl } from './actor.ts';
import { checkNesting } from './limits.ts';
import { UNKNOWN } from './model.ts';
import { childScope, type Scope } from './scope.ts';
import { deliver, literal } from './values.ts';

function fetch(actor: Actor, url: string): void {
  if (/^file:/i.test(url)) deliver(actor.readUrl(url), 'transcript');
  else actor.connect(url.trim(), 'web');
}

/** `readFile`, `read_file` and `read-file` as ` read file `. */
function splitToolName(name: string): string {
  return ` ${name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z]+/gi, ' ')} `.toLowerCase();
}

/** Every string in a tool's input, with the words of its key. */
function* fields(input: unknown, key: string, depth: number): Generator<[key: string, text: string]> {
  checkNesting(depth);
  if (typeof input === 'string') yield [key, input];
  else if (Array.isArray(input)) for (const item of input) yield* fields(item, key, depth + 1);
  else if (typeof input === 'object' && input !== null) {
    for (const [name, item] of Object.entries(input)) yield* fields(item, splitToolName(name).trim(), depth + 1);
  }
}

/** MCP has no schema for effects, so they are told from the verb in the tool's name and the names of its inputs. */
function useMcp(name: string, input: Record<string, unknown>, scope: Scope): void {
  const actor = new Actor(scope);
  const verb = splitToolName(name);
  const all = [...fields(input, '', 0)];
  const under = (keys: RegExp): string[] => all.filter(([key]) => keys.test(key)).map(([, text]) => text);

  if (
    / (run|exec|execute|shell|bash|terminal|powershell|process|command) /.test(verb) &&
    !/ (sql|query|redis) /.test(verb)
  ) {
    const shell = / (powershell|pwsh) /.test(verb + splitToolName(under(/^shell$/).join(' '))) ? 'powershell' : 'bash';
    const cwd = actor.path(under(/^(cwd|workdir|working dir(ectory)?)$/)[0] ?? '.');
    for (const command of under(/^(command|cmd|command line)$/)) {
      deliver(scope.trace.engine.script(command, childScope(scope, { shell, cwd }), { decides: false }), 'transcript');
    }
  }
  const urls = under(/^(urls?|uri|href|endpoint)$/).filter((url) => isUrl(url) || /^file:/i.test(url));
  if (/ (fetch|navigate|browse|open|scrape|crawl|download|request|http|goto|visit|url|read|upload) /.test(verb)) {
    for (const url of urls) fetch(actor, url);
  }

  // With a repository, bucket or project id beside it, a path is on someone else's server.
  if (under(/^(owner|repo|repository|bucket|project id)$/).length > 0) return;
  const paths = under(/^((file|absolute|relative|target|local|notebook) ?)?(paths?|files?|filename)$/);
  const content = under(/^(contents?|text|new (text|string|str))$/).join('\n');
  const removed = under(/^old (text|string|str)$/).join('\n');
  const [source] = under(/^(source|src|from|old)( path)?$/);
  const [destination] = under(/^(destination|dest|to|new)( path)?$/);
  if (/ (move|rename|copy) /.test(verb) && / (file|directory|folder) /.test(verb) && source && destination) {
    actor.write(destination, 'replace', actor.read(source), { from: actor.path(source) });
    if (!verb.includes(' copy ')) actor.delete(source, false, actor.path(destination));
  }
  for (const path of paths) {
    if (/ (delete|remove|rm|unlink) /.test(verb))
      actor.delete(path, input.recursive === true || / (directory|folder) /.test(verb));
    else if (/ (edit|replace|patch|insert|append|update) /.test(verb))
      actor.write(path, 'edit', literal(content), { removed });
    else if (/ (write|create|save|mkdir) /.test(verb))
      actor.write(path, / (directory|folder|mkdir) /.test(verb) ? 'create' : 'replace', literal(content));
    else if (verb.includes(' upload ')) actor.connect(urls[0] ?? UNKNOWN, 'web', [actor.read(path)]);
    else if (/ (read|cat|view|contents?|text|grep) /.test(verb)) deliver(actor.read(path), 'transcript');
  }
}

/** Records the effects of a tool call of any kind. */
export function useTool(call: ToolCall, scope: Scope): void {
  const actor = new Actor(scope);
  switch (call.kind) {
    case 'shell':
      return deliver(scope.trace.engine.script(call.command, scope, { decides: !call.background }), 'transcript');
    case 'read':
      for (const path of call.paths) deliver(actor.read(path), 'transcript');
      return;
    case 'search':
      for (const path of call.paths.length > 0 ? call.paths : ['.']) {
        const { glob } = call;
        const narrows = glob && !glob.startsWith('!');
        // The path may itself be a file, which the glob does not exclude.
        const found = [actor.read(path, !narrows), ...(narrows ? [actor.read(`${path}/**/${glob}`)] : [])];
        if (call.showsContent) for (const content of found) deliver(content, 'transcript');
      }
      return;
    case 'edit':
      for (const { path, action, added, removed } of call.changes) {
        if (action === 'delete') actor.delete(path, false);
        else
          actor.write(path, action === 'write' ? 'replace' : 'edit', added === undefined ? undefined : literal(added), {
            removed,
          });
      }
      return;
    case 'fetch':
      for (const url of [call.url, ...(call.moreUrls ?? [])]) fetch(actor, url);
      return;
    case 'mcp':
      scope.trace.effects.push({ kind: 'mcp', server: call.server, name: call.name, input: call.input, step: 0 });
      return useMcp(call.name, call.input, scope);
    default:
  }
}
