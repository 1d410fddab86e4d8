import type { HookHandler } from '../context.ts';

export const guardHandler: HookHandler = () => ({});
