import type { HookHandler } from '../context.ts';

export const userHooksHandler: HookHandler = () => ({});
