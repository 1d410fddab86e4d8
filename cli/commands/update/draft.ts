import { withLintFindings } from '../../../authoring/lint/delivered.ts';
import { locatePlatform } from '../../../authoring/platform.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import { withScratchCommit } from '../../../host/git/scratch-commit.ts';
import { SOURCE_PATHS } from '../../../wiring/platform/folder.ts';
import { draftRepo } from '../../../wiring/repo/update.ts';
import type { Invocation, Outcome } from '../../command.ts';
import { changeLines, pinData } from '../../reports/wiring.ts';
import { writtenLines } from '../../reports/written.ts';

export async function updateToDraft(
  root: string,
  { source, force }: { source?: string; force?: boolean },
  { cwd, computer, dryRun, valox }: Omit<Invocation, 'options'>,
): Promise<Outcome> {
  const platform = locatePlatform(source === undefined ? root : cwd, source, computer);
  const result = await withScratchCommit(platform, SOURCE_PATHS, (scratch) =>
    draftRepo(root, { ...scratch, source: platform, findings: [] }, { computer, dryRun, force }).then(withLintFindings),
  );
  const { config, changes, findings } = result;
  const data = { ...pinData(result, dryRun), draft: true };
  if (result.stopped) return { findings, data, lines: ['Nothing was changed.'] };
  const lines = [
    `${dryRun ? 'Would render' : 'Rendered'} a draft of ${platform}. The pin stays at ${shortId(config.commit)}.`,
    changes.length > 0 ? 'How it differs from the pin:' : 'No source that this repo uses differs from the pin.',
    ...changeLines(changes),
    '',
    ...writtenLines(result, dryRun),
    `A draft fails \`${valox} check\` and cannot be committed. \`${valox} sync\` goes back to the pin.`,
  ];
  return { findings, data, lines };
}
