// Builds a scenario's throwaway repo, wired as a real one is: from a commit of a scratch copy of the platform.
import { join } from 'node:path';
import type { AgentId } from '../../core/agents.ts';
import { hasErrors, ValoxError } from '../../core/findings.ts';
import type { Computer } from '../../core/computer.ts';
import { layerName } from '../../core/sources/layers.ts';
import { POLICY_FILE } from '../../core/sources/layout.ts';
import type { Layer, SourceFile } from '../../core/sources/model.ts';
import { PLATFORM_CONFIG } from '../../core/sources/platform-config.ts';
import { decodeText } from '../../core/text.ts';
import { parseYaml } from '../../core/formats/yaml.ts';
import { isRecord } from '../../core/formats/records.ts';
import { makeFolder, removeFolder, writeFile } from '../../host/files.ts';
import { git } from '../../host/git/run.ts';
import { installRepo } from '../../wiring/repo/install.ts';
import { machineFolders } from '../../wiring/clone/machine-record.ts';
import { inRepo } from './assertions/repo.ts';
import { commitAll, initScratchRepo } from '../harness/scratch/repo.ts';
import { scratchEnvironment } from '../harness/scratch/environment.ts';
import type { Files } from './model.ts';
import type { Case } from './suite.ts';

const UNNAMED_PROJECT = 'scratch';

export interface Stage {
  repo: string;
  /** The scratch home, and the VALOX_HOME inside it. */
  computer: Computer;
}

/** Mappings are merged, lists are joined, and anything else is replaced. */
function overlaid(base: unknown, over: unknown): unknown {
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (!isRecord(base) || !isRecord(over)) return over;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(over).map(([key, value]) => [key, overlaid(base[key], value)])),
  };
}

/** The case's layers, with the scenario's own sources and policy added to the project's. */
export function caseLayers({ scenario, view }: Case): Layer[] {
  const project = view.layers.find(({ kind }) => kind === 'project');
  const files = new Map(project?.files.map((file) => [file.path, file]));
  const put = (path: string, text: string): unknown =>
    files.set(path, { path, bytes: Buffer.from(text), executable: text.startsWith('#!') });
  for (const [path, text] of Object.entries(scenario.sources ?? {})) {
    if (text === null) files.delete(path);
    else put(path.replaceAll('\\', '/'), text);
  }
  const written = files.get(POLICY_FILE);
  const base = written ? parseYaml(decodeText(written.bytes), POLICY_FILE).value : null;
  // A policy that does not parse is left as it is, to be reported.
  if (scenario.policy && base !== undefined) put(POLICY_FILE, JSON.stringify(overlaid(base, scenario.policy), null, 2));
  const root = `consumers/${view.project ?? UNNAMED_PROJECT}`;
  return [...view.layers.filter((layer) => layer !== project), { kind: 'project', root, files: [...files.values()] }];
}

function writeLayer(folder: string, files: readonly SourceFile[]): void {
  // A live agent could read the assertions in the repo's snapshot.
  for (const { path, bytes, executable } of files)
    if (!path.startsWith('evals/')) writeFile(join(folder, path), bytes, executable ? 0o755 : undefined);
}

function writeFiles(repo: string, files: Files = {}): void {
  for (const [path, text] of Object.entries(files)) {
    if (text === null) removeFolder(inRepo(repo, path));
    else writeFile(inRepo(repo, path), text, text.startsWith('#!') ? 0o755 : undefined);
  }
}

function applyGitState(
  repo: string,
  { branch = 'work', commits = [], staged, changes }: Case['scenario']['git'] = {},
): void {
  if (branch !== 'main') git(repo, ['checkout', '--quiet', '-b', branch]);
  for (const { message, files } of commits) {
    writeFiles(repo, files);
    commitAll(repo, message);
  }
  writeFiles(repo, staged);
  if (staged) git(repo, ['add', '--all']);
  writeFiles(repo, changes);
}

/** Problems in the part that the scenario added are shown against its file, since the scratch copy will be gone. */
function unusable({ scenario, view }: Case, thrown: ValoxError): ValoxError {
  const project = view.layers.find(({ kind }) => kind === 'project');
  const findings = thrown.findings.map((finding) => {
    const path = /^consumers\/[^/]+\/(.*)/.exec(finding.path ?? '')?.[1];
    const isAdded =
      path !== undefined &&
      (path === POLICY_FILE ? scenario.policy : !project?.files.some((file) => file.path === path));
    return isAdded ? { ...finding, path: scenario.path, line: undefined } : finding;
  });
  return new ValoxError(
    `The scratch repo could not be wired${hasErrors(findings) ? '.' : `: ${thrown.message}`}`,
    undefined,
    findings,
  );
}

export async function stageCase(
  folder: string,
  each: Case,
  agents: readonly AgentId[],
  real: Computer,
): Promise<Stage> {
  const project = each.view.project ?? UNNAMED_PROJECT;
  const [platform, repo, home] = [join(folder, 'platform'), join(folder, 'repo', project), join(folder, 'home')];
  makeFolder(home);
  const computer = {
    ...real,
    env: scratchEnvironment({ home, computer: real }),
    home,
    valoxHome: join(home, '.valox'),
  };

  initScratchRepo(platform);
  const layers = caseLayers(each);
  for (const { kind, root, files } of layers) if (kind !== 'machine') writeLayer(join(platform, root), files);
  const groups = layers.filter(({ kind }) => kind === 'group');
  // A group of scenarios alone would otherwise have no folder.
  for (const { root } of groups) writeFile(join(platform, root, '.gitkeep'), '');
  if (groups.length > 0) writeFile(join(platform, PLATFORM_CONFIG), JSON.stringify({ groups: groups.map(layerName) }));
  commitAll(platform, 'Sources under test', '--force');
  const privateLayers = layers.filter(({ kind }) => kind === 'machine');
  privateLayers.forEach(({ files }, index) => writeLayer(machineFolders(computer, project)[index] ?? '', files));

  initScratchRepo(repo);
  writeFiles(repo, each.scenario.files);
  try {
    const { stopped, findings } = await installRepo({ root: repo, source: platform, agents, computer });
    if (stopped) throw new ValoxError('a file of the scenario is in the way.', undefined, findings);
  } catch (thrown) {
    throw thrown instanceof ValoxError ? unusable(each, thrown) : thrown;
  }
  commitAll(repo, 'Start the project');
  applyGitState(repo, each.scenario.git);
  return { repo, computer };
}
