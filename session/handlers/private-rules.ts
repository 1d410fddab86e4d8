// In a private install, brings the pinned rules to an agent that no file can bring them to.
import { join } from 'node:path';
import { INJECTED_PREFIX } from '../../core/hooks/events.ts';
import { briefPath } from '../../core/repo/outputs.ts';
import { readText } from '../../host/files.ts';
import type { HookHandler } from '../call/context.ts';
import { contextLimit } from '../call/delivery.ts';
import { OTHERS_ROOM, startsFreshContext } from './machine-rules.ts';

export const privateRulesHandler: HookHandler = (event, { root, wired }) => {
  const path = join(root, briefPath(event.agent));
  const text = wired && startsFreshContext(event) ? readText(path) : undefined;
  if (!text) return {};
  const introduction = `${INJECTED_PREFIX} these are this project's rules.`;
  return text.length <= contextLimit(event) - OTHERS_ROOM
    ? { context: `${introduction}\n\n${text}` }
    : { context: `${introduction} They are too long to quote: read ${path} before you do anything else.` };
};
