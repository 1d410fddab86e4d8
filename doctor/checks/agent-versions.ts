// An installed agent that is too old for Valox's hooks, or outside the platform's known-good range.
import { dirname, join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import { AGENT_NAMES, AGENTS, isHeadlessAgent, type HeadlessAgent } from '../../core/agents.ts';
import { error, warning, type Finding } from '../../core/findings.ts';
import { sha256 } from '../../core/sha256.ts';
import { versionIn } from '../../evals/harness/agents/version.ts';
import { startInBackground } from '../../host/process/background.ts';
import { readState, readText, realPath, stat, writeFile } from '../../host/files.ts';
import { runProcess } from '../../host/process/run.ts';
import { findProgram, type Program } from '../../host/process/programs.ts';
import { quietly } from '../../core/quietly.ts';
import { LAUNCHERS } from '../../protocols/all.ts';
import type { DoctorCheck, Patient } from '../check.ts';

// Some agents update themselves behind a launcher that never changes, so an answer also expires.
const KEEP_MS = 24 * 3_600_000;
const TIMEOUT_MS = 20_000;

/** What npm says that it installed, which takes no process to find out. */
function packageVersion(id: HeadlessAgent, binary: string): string | undefined {
  return [dirname(binary), dirname(dirname(binary))]
    .map((folder) => readState<{ name?: string; version?: string }>(join(folder, 'package.json')))
    .find((manifest) => manifest?.name?.startsWith(LAUNCHERS[id].package))?.version;
}

/** At session start, nothing is waited for: the agent is asked in the background, and the next session knows. */
async function installedVersion(
  id: HeadlessAgent,
  program: Program,
  { computer, session, watch }: Patient,
): Promise<string | undefined> {
  const binary = realPath(program.args[0] ?? program.command) ?? program.command;
  const { ino, size, ctimeMs } = stat(binary) ?? {};
  const folder = join(computer.valoxHome, 'cache', 'agent-versions');
  const cache = join(folder, `${id}-${sha256(`${binary} ${ino} ${size} ${ctimeMs}`).slice(0, 16)}.txt`);
  [program.path, cache].forEach(watch);
  const known = versionIn(readText(cache) ?? '');
  const isFresh = Date.now() - (stat(cache)?.mtimeMs ?? 0) < KEEP_MS;
  if (isFresh && known) return known;

  const args = [...program.args, '--version'];
  if (session) {
    if (!isFresh) quietly(() => startInBackground(program.command, args, cache, computer.env));
    return known ?? packageVersion(id, binary);
  }
  const { stdout } = await runProcess(program.command, args, {
    cwd: dirname(binary),
    env: computer.env,
    timeoutMs: TIMEOUT_MS,
  });
  quietly(() => writeFile(cache, stdout.slice(0, 200)));
  return versionIn(stdout);
}

async function checkAgent(id: HeadlessAgent, patient: Patient): Promise<Finding[]> {
  const range = patient.compiled.platformConfig.agents[id];
  const { oldestVersion } = AGENTS[id];
  const program = (range ?? oldestVersion) && findProgram(LAUNCHERS[id].program, patient.computer);
  if (!program) return [];
  const version = await installedVersion(id, program, patient);
  if (version === undefined) {
    const message = `NOT RUN: checking the version of ${AGENT_NAMES[id]}. \`${program.path} --version\` printed none.`;
    return patient.session ? [] : [warning('not-run', message, { fix: `Reinstall ${AGENT_NAMES[id]}.` })];
  }
  if (oldestVersion && satisfies(version, `<${oldestVersion}`, { includePrerelease: true })) {
    const message = `${AGENT_NAMES[id]} ${version} is too old for Valox's hook entries, so a denied call may run.`;
    return [error('agent-too-old', message, { fix: `Upgrade it to ${oldestVersion} or later.` })];
  }
  if (range === undefined || satisfies(version, range, { includePrerelease: true })) return [];
  return [
    warning(
      'agent-outside-pin',
      `${AGENT_NAMES[id]} ${version} is outside its pin, ${range}: the rules are not proved in it.`,
      {
        fix: `Install a version in that range, or prove this one in the platform with an installed Valox: valox eval --agents ${id} --move-pin.`,
      },
    ),
  ];
}

export const agentVersionsCheck: DoctorCheck = async (patient) => {
  const agents = patient.session ? [patient.session.agent] : patient.config.agents;
  return (await Promise.all(agents.filter(isHeadlessAgent).map((id) => checkAgent(id, patient)))).flat();
};
