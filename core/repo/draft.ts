import { error, type Finding } from '../findings.ts';
import { WIRED } from './outputs.ts';

export function draftFinding(): Finding {
  return error('draft', "This repo holds a draft of the platform's uncommitted work, which must not be committed.", {
    path: WIRED.manifest,
    fix: 'Run `valox sync` to go back to the pin. To keep the work, commit it in the platform and run `valox update`.',
  });
}
