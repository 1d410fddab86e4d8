import { checkRegex, compileCommand, compileGlob, compileHost, compileTool } from './compile-patterns.ts';
import type { AllowEntry, CallSpec, DeclaredGuard, Match } from './model.ts';
import { toTextList, type Report, type Texts, type WrittenAllowEntry, type WrittenGuard } from './written.ts';

function requireOne(written: object, keys: readonly string[], subject: string, report: Report): void {
  if (keys.filter((key) => key in written).length !== 1) report(`${subject} needs exactly one of: ${keys.join(', ')}.`);
}

function compileMatch(id: string, written: WrittenGuard['match'], report: Report): Match {
  const each = <T>(texts: Texts | undefined, compile: (text: string, report: Report) => T): T[] | undefined =>
    texts === undefined ? undefined : toTextList(texts).map((text) => compile(text, report));
  const subject = `The "match" of "${id}"`;
  requireOne(written, ['command', 'reads', 'writes', 'deletes', 'host', 'tool'], subject, report);
  if (written.except && !(written.reads ?? written.writes ?? written.deletes))
    report(`${subject} has "except", which goes only with reads, writes or deletes.`);
  if ((written.contains ?? written.regex) && (written.reads ?? written.deletes))
    report(`${subject} tests text, but a read or a delete has none.`);
  if (written.regex) checkRegex(written.regex, report);
  return {
    commands: each(written.command, compileCommand),
    reads: each(written.reads, compileGlob),
    writes: each(written.writes, compileGlob),
    deletes: each(written.deletes, compileGlob),
    hosts: each(written.host, compileHost),
    tools: each(written.tool, compileTool),
    except: each(written.except, compileGlob),
    contains: each(written.contains, (text) => text),
    regex: written.regex,
  };
}

function compileExample(id: string, written: string | CallSpec, report: Report): CallSpec {
  if (typeof written === 'string') return { shell: 'bash', command: written };
  const { tool } = written;
  const needed = tool === undefined ? 'command' : tool === 'fetch' ? 'url' : tool === 'mcp' ? 'name' : 'path';
  if (!written[needed]) report(`An example of "${id}" lacks the key "${needed}"${tool ? '' : ' or "tool"'}.`);
  return tool ? written : { shell: 'bash', ...written };
}

export function compileGuard(id: string, written: WrittenGuard, source: string, report: Report): DeclaredGuard {
  if (!/^[a-z][a-z\d-]{0,63}$/.test(id))
    report(`"${id}" cannot be a guard's id.`, 'Use up to 64 lower-case letters, digits and hyphens.');
  const examples = (list: (string | CallSpec)[]): CallSpec[] => list.map((item) => compileExample(id, item, report));
  return {
    id,
    action: written.action ?? 'deny',
    message: written.message.trim(),
    match: compileMatch(id, written.match, report),
    examples: { fires: examples(written.examples.fires), passes: examples(written.examples.passes) },
    source,
  };
}

export function compileAllowEntry(written: WrittenAllowEntry, report: Report): AllowEntry {
  requireOne(written, ['command', 'path', 'tool'], 'An "allow" entry', report);
  const { command, path, tool, guards } = written;
  return {
    command: command === undefined ? undefined : compileCommand(command, report),
    path: path === undefined ? undefined : compileGlob(path, report),
    tool: tool === undefined ? undefined : compileTool(tool, report),
    guards: guards === undefined ? undefined : toTextList(guards),
  };
}
