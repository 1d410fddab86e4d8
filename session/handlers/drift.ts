import type { HookHandler } from '../context.ts';

export const driftHandler: HookHandler = () => ({});
