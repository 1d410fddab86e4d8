import { AGENT_NAMES } from '../../core/agents.ts';
import { ValoxError } from '../../core/findings.ts';
import type { Outcome } from '../../core/hooks/events.ts';
import { quoteArgument } from '../../core/text.ts';
import { caseSituation, type GuardCase } from '../../guards/cases/case.ts';
import type { CallSpec } from '../../guards/policy/model.ts';
import { asFields } from '../../protocols/fields.ts';
import type { LogEntry } from '../../session/log/format.ts';
import { moveFolder } from './case-file.ts';

function loggedCallSpec({ n, call, cwd, root }: LogEntry): CallSpec {
  const byHand = 'Write the case by hand: docs/hooks.md gives the format.';
  if (call?.cut) throw new ValoxError(`Entry ${n} was too long to be logged whole.`, byHand);
  const [path = ''] = call?.text.split('\n') ?? [];
  const absolute = /^([\\/~]|[a-z]:)/i.test(path) ? path : `${cwd}${cwd.includes('\\') ? '\\' : '/'}${path}`;
  switch (call?.kind) {
    case 'shell': {
      // Cases start at the project's root.
      const moves =
        cwd === root
          ? ''
          : `cd ${quoteArgument(cwd.replaceAll('\\', '/'))}${call.shell === 'powershell' ? ';' : ' &&'} `;
      return { shell: call.shell, command: moves + call.text };
    }
    case 'read':
      return { tool: 'read', path: absolute };
    case 'edit':
      return { tool: call.change?.action, path: absolute, added: call.change?.added, removed: call.change?.removed };
    case 'fetch':
      return { tool: 'fetch', url: call.text };
    case 'mcp': {
      const [server, ...name] = call.mcp?.split('/') ?? [];
      return { tool: 'mcp', server, name: name.join('/'), input: asFields(call.text) };
    }
    default:
      throw new ValoxError(`Entry ${n} is not a command, a file's read or change, a fetch or an MCP call.`, byHand);
  }
}

/** The logged call, moved from this machine's folders to the cases' imagined ones. */
export function caseFromEntry(
  entry: LogEntry,
  home: string,
  label: { expect: Outcome; area?: string; why?: string },
): GuardCase {
  const spec = loggedCallSpec(entry);
  const imagined = caseSituation(spec);
  // The project is usually inside the home folder, and the imagined one always is: a mark keeps the two moves apart.
  const moved = (text?: string): string | undefined =>
    text &&
    moveFolder(moveFolder(text, entry.root, '\0/project'), home, '\0').replace(/\0(?=(\\?))/g, (_, backslash: string) =>
      backslash ? imagined.place.home.replaceAll('/', '\\') : imagined.place.home,
    );
  const guardArea = entry.guard && (label.expect === 'allow' ? `lookalike:${entry.guard}` : entry.guard);
  return {
    id: `log-${entry.hash.slice(0, 8)}`,
    area: label.area ?? guardArea ?? 'logged',
    ...spec,
    command: moved(spec.command),
    path: moved(spec.path),
    branch: entry.branch,
    expect: label.expect,
    why: label.why ?? `a form that ${AGENT_NAMES[entry.agent]} used`,
  };
}
