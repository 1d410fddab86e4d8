import { GUARDS } from '../generated/guards.ts';
import type { Guard } from './support/guard.ts';

/** Every guard in this folder, which the build lists (see scripts/generate-tables.mjs). */
export const BUILT_IN_GUARDS: readonly Guard[] = GUARDS.toSorted((a, b) => a.rank - b.rank);
