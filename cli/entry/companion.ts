import type { Companion } from '../../session/call/context.ts';

/** The heavy parts that hooks need now and then. They live in valox.cjs, which keeps hook.cjs quick to start. */
export const companion: Companion = {
  diagnose: async (...args) => (await import('../../doctor/diagnose.ts')).diagnose(...args),
  parseVerdict: async (...args) => (await import('../../evidence/verdict/parse.ts')).parseVerdict(...args),
  compilePolicy: async (...args) => (await import('../../guards/policy/compile.ts')).compilePolicy(...args),
  compileLessons: async (...args) => (await import('../../core/lessons/compile.ts')).compileLessons(...args),
  readMachineLayer: async (...args) => (await import('../../wiring/clone/machine-layer.ts')).readMachineLayer(...args),
  parseUserHooks: async (...args) => (await import('../../protocols/user-hooks.ts')).parseUserHooks(...args),
  runGitHook: async (...args) => (await import('./git-hook.ts')).runGitHook(...args),
};
