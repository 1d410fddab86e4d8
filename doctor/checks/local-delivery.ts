import { findHookBlockers, measureDelivery } from '../../renderers/index.ts';
import type { DoctorCheck } from '../check.ts';

/** Rules missed or doubled, and hooks switched off, once this person's untracked files are counted too. */
export const localDeliveryCheck: DoctorCheck = ({ mended, rendering, instructions }) =>
  mended
    ? [
        ...measureDelivery(mended, rendering, instructions.nested).findings,
        ...findHookBlockers(mended, rendering.agents, { local: true }),
      ]
    : [];
