import { findShadowing } from '../../renderers/index.ts';
import type { DoctorCheck } from '../check.ts';

/** A local rule, skill or subagent with the name of a pinned one. */
export const shadowingCheck: DoctorCheck = ({ own, rendering }) => findShadowing(own, rendering);
