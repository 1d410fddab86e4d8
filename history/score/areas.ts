import { ofKind, runs, type Area } from '../../guards/builtin/support/areas.ts';
import type { Match, Policy } from '../../guards/policy/model.ts';
import { builtInGuard } from '../../guards/policy/presets.ts';

function declaredArea({ commands, reads, writes, deletes, hosts, contains, regex }: Match): Area {
  if (commands) return runs(commands.map(([program]) => program).join(' '));
  const globs = reads ?? writes ?? deletes;
  if (!globs) return ofKind(hosts ? 'connect' : 'mcp');
  const isOfKind = ofKind(reads ? 'read' : writes ? 'write' : 'delete');
  // "No var_dump in PHP files" is in play when a PHP file is written; "leave vendor/ alone" when any file is.
  const endings = globs.map(({ glob }) => /\*(\.\w+)$/.exec(glob)?.[1] ?? '');
  if (!contains && regex === undefined) return isOfKind;
  return (effect) => isOfKind(effect) && endings.some((ending) => 'path' in effect && effect.path?.endsWith(ending));
}

/** The calls that could have broken the guard's rule. A call on which it fires counts whatever this says. */
export function guardArea(guard: string, policy: Policy): Area {
  const declared = policy.declared?.find(({ id }) => id === guard);
  return declared ? declaredArea(declared.match) : builtInGuard(guard)!.area;
}
