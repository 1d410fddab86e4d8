import { withLayer } from '../../../authoring/groups/revise.ts';
import { incomingPack } from '../../../authoring/packs/incoming.ts';
import { packNames, requirePack, withIgnoredFiles, type LocalPack } from '../../../authoring/packs/local.ts';
import { withUpdate } from '../../../authoring/packs/plan.ts';
import { describeCost, reviewPack } from '../../../authoring/packs/review.ts';
import { packWrites, writePack } from '../../../authoring/packs/write.ts';
import { locatePlatform } from '../../../authoring/platform.ts';
import { platformScope } from '../../../authoring/scope.ts';
import { requireWorkTree, type WorkTree } from '../../../authoring/work-tree.ts';
import { error, hasErrors, ValoxError, warning, type Finding } from '../../../core/findings.ts';
import { shortId } from '../../../core/snapshot/objects.ts';
import type { PackOrigin } from '../../../core/sources/pack-record.ts';
import { scenarioFindings } from '../../../evals/scenarios/lint.ts';
import { asWriter } from '../../../host/transaction/index.ts';
import { defineCommand, type Invocation } from '../../command.ts';
import { SOURCE_OPTION } from '../../options/platform.ts';
import { nextSteps } from '../../reports/pack.ts';
import { changeLines } from '../../reports/wiring.ts';
import { listOption, PART_OPTIONS } from './options.ts';

interface UpdateRequest extends Pick<Invocation, 'computer' | 'dryRun'> {
  platform: string;
  /** What the command line changes. */
  chosen: Pick<PackOrigin, 'ref' | 'only' | 'except'>;
  keepEdits: boolean;
}

interface Updated {
  data: object;
  lines: string[];
  findings: Finding[];
  written: boolean;
}

async function updatePack(tree: WorkTree, local: LocalPack, request: UpdateRequest): Promise<Updated> {
  const { platform, chosen, computer, dryRun } = request;
  const { name, record: old } = local;
  const origin = {
    url: old.url,
    path: old.path,
    ref: chosen.ref ?? old.ref,
    only: chosen.only ?? old.only,
    except: chosen.except ?? old.except,
  };
  const typed = [...(chosen.only ?? []), ...(chosen.except ?? [])];
  const incoming = await incomingPack(tree, { name, origin, typed, base: platform, computer });
  const { commit, licence, files } = incoming.record;
  const layer = withIgnoredFiles(platform, local.layer, Object.keys(files));
  const before = withLayer(tree, layer);
  const { after, findings: edits } = withUpdate(before, { ...local, layer }, incoming, request.keepEdits);
  const writes = packWrites(platform, before, after, name);
  const data = { name, from: old.commit, commit, edited: local.edited, changes: [], updated: false };
  if (writes.length === 0 && !hasErrors(edits))
    return {
      data,
      findings: [],
      written: false,
      lines: [`${name} is up to date at ${shortId(commit)}${origin.ref ? ` (${origin.ref})` : ''}.`],
    };

  const { changes, cost, ...review } = await reviewPack(platform, before, after, name, scenarioFindings);
  const relicensed = warning(
    'licence-changed',
    `The licence of ${name} goes from ${old.licence ?? 'none'} to ${licence ?? 'none'}.`,
  );
  const findings = [
    ...edits,
    ...incoming.findings,
    ...review.findings,
    ...(licence === old.licence ? [] : [relicensed]),
  ];
  const move = `${name} from ${shortId(old.commit)} to ${shortId(commit)}`;
  const isRefused = hasErrors(findings);
  const written = !isRefused && !dryRun;
  if (written) writePack(platform, writes, computer);
  return {
    data: { ...data, changes, cost, updated: written },
    findings,
    written,
    lines: [
      isRefused
        ? `Nothing was changed in ${name}. The update would bring:`
        : `${dryRun ? 'Would update' : 'Updated'} ${move}:`,
      ...(changes.length > 0
        ? [...changeLines(changes), `  A repo then pays ${describeCost(cost)}.`]
        : ['  No source that you take has changed.']),
    ],
  };
}

export const update = defineCommand({
  summary: 'Bring a pack, or every pack, up to date and show what changed',
  details: 'A file that you edited is never overwritten.',
  args: { '[name]': 'the pack (default: all)' },
  options: {
    ref: { value: 'REF', help: 'follow this branch, tag, commit or range of tags from now on' },
    ...PART_OPTIONS,
    'keep-edits': { help: 'where both you and the pack changed a file, keep yours and take the rest' },
    source: SOURCE_OPTION,
  },
  writes: true,
  examples: ['valox pack update', 'valox pack update superpowers --ref v5.0.0 --dry-run'],
  run({ args: [typed], options, cwd, computer, dryRun, valox }) {
    const platform = locatePlatform(cwd, options.source, computer);
    const chosen = {
      ref: options.ref || undefined,
      only: listOption('only', options.only),
      except: listOption('except', options.except),
    };
    const request = { platform, chosen, keepEdits: options['keep-edits'], computer, dryRun };

    return asWriter(platformScope(platform, computer), dryRun, async () => {
      const names = typed === undefined ? packNames(requireWorkTree(platform)) : [typed];
      if (names.length === 0) return { data: { platform, packs: [] }, lines: ['The platform has no pack.'] };
      if (names.length > 1 && Object.values(chosen).some(Boolean))
        throw new ValoxError('--ref, --only and --except are for one pack.', `Name one: ${names.join(', ')}.`);
      const results: Updated[] = [];
      for (const name of names) {
        try {
          const tree = requireWorkTree(platform);
          results.push(await updatePack(tree, requirePack(platform, tree, name), request));
        } catch (thrown) {
          // One pack that cannot be reached does not hold up the others.
          if (names.length === 1 || !(thrown instanceof ValoxError)) throw thrown;
          const findings = [
            error('not-run', `NOT RUN: updating ${name}. ${thrown.message}`, { fix: thrown.fix }),
            ...thrown.findings,
          ];
          results.push({ data: { name, updated: false }, lines: [], findings, written: false });
        }
      }
      return {
        findings: results.flatMap(({ findings }) => findings),
        data: { platform, packs: results.map(({ data }) => data), dryRun },
        lines: [
          ...results.flatMap(({ lines }) => lines),
          ...(results.some(({ written }) => written) ? nextSteps(platform, 'Update a pack', valox) : []),
        ],
      };
    });
  },
});
