import { notBuilt } from '../core/not-built.ts';
import type { Diagnosis, DiagnosisRequest } from '../session/diagnosis.ts';

export function diagnoseForSession(request: DiagnosisRequest): Promise<Diagnosis> {
  return notBuilt(request);
}
