import type { HookHandler } from '../context.ts';

export const machineRulesHandler: HookHandler = () => ({});
