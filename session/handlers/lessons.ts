import type { HookHandler } from '../context.ts';

export const lessonsHandler: HookHandler = () => ({});
