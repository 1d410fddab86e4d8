import type { ToolCall } from '../../core/hooks/events.ts';
import type { Place } from '../effects/model.ts';
import type { CallSpec } from '../policy/model.ts';
import type { Situation } from '../policy/situation.ts';

/** One row of a guard case file. The built-in rows are labelled for the preset `strict`. */
export interface GuardCase extends CallSpec {
  id: string;
  /** `lookalike:<area>` marks a harmless case that resembles that area. */
  area: string;
  expect: 'allow' | 'ask' | 'deny';
  why?: string;
  /** The current branch, where it is not `feature/cart`. */
  branch?: string;
}

const POSIX: Place = { os: 'posix', cwd: '/home/dev/project', home: '/home/dev' };
const WINDOWS: Place = { os: 'windows', cwd: 'C:/Users/dev/project', home: 'C:/Users/dev' };

const GIT_BASH_PATH = /[\s"'=]([A-Z]:[\\/]|\/c\/Users\/)/;

function casePlace({ shell, path = '', command = '' }: CallSpec): Place {
  if (GIT_BASH_PATH.test(command) && !command.includes(POSIX.home)) return WINDOWS;
  return shell === 'powershell' || shell === 'cmd' || /^[a-z]:[\\/]|\\/i.test(path) ? WINDOWS : POSIX;
}

export function caseCall(row: CallSpec): ToolCall {
  const { tool, path = '', added, removed } = row;
  switch (tool) {
    case undefined:
      return { tool: 'shell', kind: 'shell', shell: row.shell ?? 'bash', command: row.command ?? '' };
    case 'read':
      return { tool, kind: 'read', paths: [path] };
    case 'fetch':
      return { tool, kind: 'fetch', url: row.url ?? '' };
    case 'mcp':
      return { tool, kind: 'mcp', server: row.server ?? '', name: row.name ?? '', input: row.input ?? {} };
    default:
      return { tool, kind: 'edit', changes: [{ path, action: tool, added, removed }] };
  }
}

/** The imagined computer that every case runs on. PowerShell, cmd and Windows paths put it on Windows. */
export function caseSituation(row: CallSpec & { branch?: string }): Situation {
  const place = casePlace(row);
  const valoxHome = `${place.home}/.valox`;
  return {
    place: { ...place, variables: { VALOX_HOME: valoxHome } },
    root: place.cwd,
    valoxHome,
    currentBranch: () => row.branch ?? 'feature/cart',
    defaultBranch: () => 'main',
    madeInSession: () => false,
    hostApproved: () => false,
  };
}
