// Keeps the person's own agent settings in step with the MCP servers of the machine layer. They stay there for as long
// as a wired clone uses them, and leave with the last.
import { join } from 'node:path';
import { AGENT_IDS } from '../../core/agents.ts';
import type { Computer } from '../../core/computer.ts';
import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import { formatJson, sameJson } from '../../core/formats/json.ts';
import { PERSONAL_RECORD, type PersonalRecord } from '../../core/mcp/personal-record.ts';
import { planBeside } from '../../core/plan/entries.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { foldName } from '../../core/sources/names.ts';
import { exists, readBytes, readState, realPath } from '../../host/files.ts';
import { applyChanges, asWriterSync, computerScope, type FileChange } from '../../host/transaction/index.ts';
import { renderPersonal } from '../../renderers/mcp/personal.ts';
import { readMachineLayer } from './machine-layer.ts';
import type { Clone, CloneSetup } from './model.ts';

interface Changes {
  files: FileChange[];
  record: PersonalRecord;
  findings: Finding[];
}

const recordPath = ({ valoxHome }: Computer): string => join(valoxHome, PERSONAL_RECORD);

function readRecord(computer: Computer): PersonalRecord {
  const record = readState<PersonalRecord>(recordPath(computer));
  if (record && record.version > 1)
    throw new ValoxError(`A newer Valox wrote ${recordPath(computer)}.`, 'Upgrade Valox.');
  return record?.clones && record.json ? record : { version: 1, clones: {}, json: {} };
}

/** What a clone needs beyond the servers that are for every repo. */
function cloneNeeds(clone: Clone): { own?: PersonalRecord['clones'][string]; findings: Finding[] } {
  const { root, agents, computer } = clone;
  const { servers } = readMachineLayer(computer, clone.project).sources;
  if (servers.length === 0) return { findings: [] };
  const general = readMachineLayer(computer).sources.servers.map(({ name }) => name);
  const pinned = clone.sources.servers.map(({ name }) => foldName(name));
  const hidden = servers.filter(({ name }) => pinned.includes(foldName(name)));
  const forClone = servers.filter((server) => !general.includes(server.name) && !hidden.includes(server));
  const { entries, findings } = renderPersonal(forClone, agents, computer, root);
  const clashes = hidden.map(({ name, origin }) =>
    warning(
      'shadowed',
      `The MCP server ${name} of your machine layer has the name of a pinned one, which starts here instead.`,
      {
        path: origin.path,
        fix: 'Rename or remove yours.',
      },
    ),
  );
  return { own: { agents, entries }, findings: [...clashes, ...findings] };
}

/** Without `clone`, the one at `root` is leaving. */
function findChanges(root: string, computer: Computer, clone?: Clone): Changes {
  const last = readRecord(computer);
  const { own, findings } = clone ? cloneNeeds(clone) : { findings: [] as Finding[] };
  const isStillWired = (each: string): boolean => each !== root && exists(join(each, WIRED.config));
  const others = Object.entries(last.clones).filter(([each]) => isStillWired(each));
  const record: PersonalRecord = {
    version: 1,
    clones: { ...Object.fromEntries(others), ...(own && { [root]: own }) },
    json: {},
  };

  const clones = Object.values(record.clones);
  const agents = AGENT_IDS.filter((agent) => clones.some((each) => each.agents.includes(agent)));
  const general = agents.length > 0 ? readMachineLayer(computer).sources.servers : [];
  findings.push(...renderPersonal(general, clone?.agents ?? [], computer).findings);
  const wanted = [renderPersonal(general, agents, computer), ...clones].map(({ entries }) => entries);

  const files: FileChange[] = [];
  for (const path of new Set([...wanted, last.json].flatMap((byFile) => Object.keys(byFile)))) {
    const before = readBytes(path);
    const plan = planBeside(
      path,
      wanted.flatMap((byFile) => byFile[path] ?? []),
      last.json[path],
      before,
    );
    if (plan.record) record.json[path] = plan.record;
    // People keep such files in a dotfiles repo, behind a link.
    if (plan.step)
      files.push({ path: realPath(path) ?? path, content: plan.step.after, mode: before ? undefined : 0o600 });
    if (plan.problem) findings.push({ ...plan.problem, severity: 'warning' });
    for (const { at } of plan.taken) {
      const message = `You have an MCP server named ${at.at(-1)} here, so the one of your machine layer is not added.`;
      findings.push(
        warning('shadowed', message, { path, fix: 'Remove or rename one of the two, then run `valox sync`.' }),
      );
    }
  }
  return { files, record, findings };
}

function bringInStep(
  root: string,
  computer: Computer,
  dryRun: boolean,
  clone?: Clone,
): ReturnType<CloneSetup['apply']> {
  const isSettled = ({ files, record }: Changes): boolean =>
    files.length === 0 && sameJson(record, readRecord(computer));
  let changes = findChanges(root, computer, clone);
  const scope = computerScope(computer);
  if (!dryRun && !isSettled(changes)) {
    asWriterSync(scope, () => {
      // Another repo's sync may have come first.
      changes = findChanges(root, computer, clone);
      const { record, files } = changes;
      const isEmpty = Object.keys({ ...record.clones, ...record.json }).length === 0;
      applyChanges(scope, [
        { path: recordPath(computer), content: isEmpty ? undefined : formatJson(record), mode: 0o600 },
        ...files,
      ]);
    });
  }
  const changed = changes.files.map(({ path }) => `update the machine layer's MCP servers in ${path}`);
  return { changed, findings: changes.findings };
}

export const machineServersSetup: CloneSetup = {
  apply: (clone, dryRun) => bringInStep(clone.root, clone.computer, dryRun, clone),
  remove: (root, computer, dryRun) => bringInStep(root, computer, dryRun),
  // Agents rewrite their own settings in every session, so those are not watched.
  inspect(clone, watch) {
    watch(recordPath(clone.computer));
    const { files, findings } = findChanges(clone.root, clone.computer, clone);
    const message = "Your agents' settings are behind the MCP servers of your machine layer.";
    return files.length === 0
      ? findings
      : [...findings, warning('machine-files-stale', message, { fix: 'Run `valox sync`.' })];
  },
};
