import type { HookHandler } from '../context.ts';

export const profileHandler: HookHandler = () => ({});
