import type { HookHandler } from '../context.ts';

export const verifierHandler: HookHandler = () => ({});
