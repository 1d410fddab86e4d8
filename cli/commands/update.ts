import { withLintFindings } from '../../authoring/lint/delivered.ts';
import { ValoxError } from '../../core/findings.ts';
import { shortId } from '../../core/snapshot/objects.ts';
import { requireWiredRoot } from '../../wiring/repo/config.ts';
import { interruptedRoot } from '../../wiring/transaction.ts';
import { updateRepo } from '../../wiring/repo/update.ts';
import { defineCommand } from '../command.ts';
import { changeLines, pinData, pinLines } from '../reports/wiring.ts';
import { writtenLines } from '../reports/written.ts';
import { updateToDraft } from './update/draft.ts';

export default defineCommand({
  summary: "Move this repo's pin to a newer commit of its platform",
  details: 'A branch or range given to --ref is remembered and followed from then on; `--ref HEAD` ends that.',
  options: {
    ref: { value: 'REF', help: 'a branch, tag, commit or semver range of tags' },
    source: { value: 'PATH|URL', help: 'point the repo at this platform from now on' },
    project: { value: 'NAME', help: 'use this folder under consumers/ from now on' },
    'drop-project': { help: "accept that the project's folder is gone from the platform" },
    draft: { help: "try the platform's uncommitted work here; it fails `check`, and `sync` goes back to the pin" },
    force: { help: 'undo hand edits to managed files, saving a copy of each' },
  },
  writes: true,
  examples: [
    'valox update',
    'valox update --draft',
    'valox update --ref v2.0.0 --dry-run',
    'valox update --source https://github.com/acme/rules.git',
  ],
  async run(invocation) {
    const { options, cwd, computer, dryRun } = invocation;
    const root = interruptedRoot(cwd) ?? requireWiredRoot(cwd);
    if (options.draft && (options.ref ?? options.project) !== undefined)
      throw new ValoxError(
        "--draft renders the platform's work tree for this repo's project.",
        'Leave out --ref and --project.',
      );
    if (options.draft) return updateToDraft(root, options, invocation);
    const result = await updateRepo(root, cwd, {
      ...options,
      dropProject: options['drop-project'],
      computer,
      dryRun,
    }).then(withLintFindings);
    const { from, config, changes, findings } = result;
    const data = pinData(result, dryRun);
    const to = shortId(config.commit);
    if (result.stopped) return { findings, data, lines: ['Nothing was changed.'] };
    if (result.steps.length === 0)
      return { findings, data, lines: [`Already up to date at ${to}.`, ...writtenLines(result, dryRun)] };
    const moved =
      from === config.commit
        ? `The pin stays at ${to}.`
        : `${dryRun ? 'Would move' : 'Moved'} the pin${from ? ` from ${shortId(from)}` : ''} to ${to}.`;
    const changed =
      changes.length > 0
        ? ['What changed for this repo:', ...changeLines(changes)]
        : ['No source that this repo uses changed.'];
    return {
      findings,
      data,
      lines: [
        moved,
        ...pinLines(result, { withNotes: options.source !== undefined }),
        '',
        ...(from ? [...changed, ''] : []),
        ...writtenLines(result, dryRun),
      ],
    };
  },
});
