import type { HookHandler } from '../context.ts';

export const gatesHandler: HookHandler = () => ({});
