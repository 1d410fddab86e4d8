import { AGENT_IDS } from '../../core/agents.ts';
import { ValoxError, warning, type Finding } from '../../core/findings.ts';
import { formatJson } from '../../core/formats/json.ts';
import { nameProblem } from '../../core/sources/names.ts';
import { didYouMean } from '../../core/suggest.ts';
import { knownCapabilities } from '../../guards/capabilities/decide.ts';
import { allows, sameName, type Profile } from '../../guards/capabilities/profile.ts';
import { exists, readBytes, realPath } from '../../host/files.ts';
import { applyChanges, asWriter, computerScope, type FileChange } from '../../host/transaction/index.ts';
import { policyInForce } from '../../session/state/policy-in-force.ts';
import { allowCommand, profilePath, profileRuleChanges, readProfile } from '../../session/state/profile.ts';
import { whereabouts } from '../../session/call/whereabouts.ts';
import { defineCommand, type CommandGroup, type Invocation, type Outcome } from '../command.ts';
import { table } from '../reports/table.ts';

type Call = Omit<Invocation, 'options'>;

/** The wired project that the command runs in, and the capabilities that are known there. */
async function surroundings({ computer, cwd }: Call): Promise<{ project?: string; capabilities: Map<string, string> }> {
  const where = whereabouts(computer, cwd, cwd);
  const { policy } = await policyInForce(where);
  return { project: where.wired?.project, capabilities: knownCapabilities(policy.capabilities) };
}

async function describe(call: Call, profile: Profile | undefined, opening: string[] = []): Promise<Outcome> {
  const { computer, valox } = call;
  const { project, capabilities } = await surroundings(call);
  const armed = profile?.armed ?? [];
  const names = [...new Set([...capabilities.keys(), ...armed])];
  const findings: Finding[] = [];
  if (project !== undefined && !allows(profile, project)) {
    const message = `This project, ${project}, is not listed, so agents can only read here.`;
    findings.push(
      warning('project-not-listed', message, { fix: `List it with \`${allowCommand('valox', project)}\`.` }),
    );
  }
  const lines = [
    ...opening,
    profile
      ? `Profile: ${profilePath(computer)}`
      : `No profile: agents may work in any project, with nothing armed. Make one with \`${valox} profile init\`.`,
    ...(profile ? [`Projects: ${profile.projects.join(', ') || 'none'}`] : []),
    'Capabilities:',
    ...table(
      names.map((name) => [name, armed.includes(name) ? 'armed' : 'not armed', capabilities.get(name) ?? '']),
      '  ',
    ),
  ];
  return {
    lines,
    findings,
    data: { exists: profile !== undefined, projects: profile?.projects ?? [], armed, capabilities: names },
  };
}

/** Writes the profile that `change` makes of the present one. */
async function edit(call: Call, change: () => Profile, alongside: FileChange[] = []): Promise<Outcome> {
  const { computer, dryRun } = call;
  if (dryRun) return describe(call, change(), ['Dry run: nothing was written. The profile would be:']);
  const scope = computerScope(computer);
  const profile = await asWriter(scope, false, () => {
    const changed = change();
    const path = profilePath(computer);
    applyChanges(scope, [
      ...alongside,
      { path: realPath(path) ?? path, content: formatJson(changed), mode: 0o600 },
      ...AGENT_IDS.flatMap((agent) => profileRuleChanges(agent, computer, changed)),
    ]);
    return changed;
  });
  return describe(call, profile);
}

function editList(
  call: Call,
  list: 'projects' | 'armed',
  added: readonly string[],
  removed: readonly string[],
): Promise<Outcome> {
  return edit(call, () => {
    const profile = readProfile(call.computer);
    if (!profile) {
      const fix = 'Make one with `valox profile init`. Agents can then change only the projects that you list.';
      throw new ValoxError('There is no profile yet.', fix);
    }
    const isIn = (names: readonly string[], name: string): boolean => names.some((each) => sameName(each, name));
    // A slip must not leave something armed while the person thinks otherwise.
    const slip = removed.find((name) => !isIn(profile[list], name) && didYouMean(name, profile[list]));
    if (slip !== undefined) throw new ValoxError(`"${slip}" is not on that list.${didYouMean(slip, profile[list])}`);
    const all = [...profile[list], ...added].filter((name, at, names) => !isIn(names.slice(0, at), name));
    return { ...profile, [list]: all.filter((name) => !isIn(removed, name)).sort() };
  });
}

function namesIn(args: readonly string[]): string[] {
  return args
    .flatMap((arg) => arg.split(','))
    .map((name) => name.trim())
    .filter(Boolean);
}

async function projectsNamed(call: Call): Promise<string[]> {
  const names = namesIn(call.args);
  for (const name of names) {
    const problem = nameProblem(name);
    if (problem)
      throw new ValoxError(
        `"${name}" cannot name a project: it ${problem}.`,
        'Use the "project" in the repo\'s .valox.json.',
      );
  }
  const project = names.length > 0 ? undefined : (await surroundings(call)).project;
  if (names.length === 0 && !project) throw new ValoxError('This is not a wired repo.', 'Name the project.');
  return project ? [project] : names;
}

const PROJECTS = { '[project...]': 'as in its .valox.json; by default this one' };
const CAPABILITIES = { '<capability...>': 'as `valox profile` lists them' };

const show = defineCommand({
  summary: 'Show the projects that agents may touch, and the armed capabilities',
  agentsMayRun: true,
  examples: ['valox profile show'],
  run: (call) => describe(call, readProfile(call.computer)),
});

const init = defineCommand({
  summary: 'Make a profile, with both lists empty',
  details: 'From then on, agents can change and verify only the wired projects that you list.',
  options: { force: { help: 'replace the present profile, keeping a copy' } },
  writes: true,
  examples: ['valox profile init'],
  run(call) {
    const path = profilePath(call.computer);
    if (exists(path) && !call.options.force)
      return describe(call, readProfile(call.computer), ['There is a profile already, and it was left as it is.']);
    const old = readBytes(path);
    const copy = old ? [{ path: `${path}.bak`, content: old, mode: 0o600 }] : [];
    return edit(call, () => ({ version: 1, projects: [], armed: [] }), copy);
  },
});

const allow = defineCommand({
  summary: 'Let agents change and verify a project',
  args: PROJECTS,
  writes: true,
  examples: ['valox profile allow shop'],
  run: async (call) => editList(call, 'projects', await projectsNamed(call), []),
});

const disallow = defineCommand({
  summary: 'Take a project off the list',
  args: PROJECTS,
  writes: true,
  examples: ['valox profile disallow shop'],
  run: async (call) => editList(call, 'projects', [], await projectsNamed(call)),
});

const arm = defineCommand({
  summary: 'Let agents ask to use a capability',
  args: CAPABILITIES,
  writes: true,
  examples: ['valox profile arm deploy'],
  async run(call) {
    const known = [...(await surroundings(call)).capabilities.keys()];
    const names = namesIn(call.args).map((name) => name.toLowerCase());
    const unknown = names.find((name) => !known.includes(name));
    if (unknown !== undefined) {
      const fix = `Choose from: ${known.join(', ')}. To arm one that a platform adds, run this in a repo that has it.`;
      throw new ValoxError(`"${unknown}" is not a capability.${didYouMean(unknown, known)}`, fix);
    }
    return editList(call, 'armed', names, []);
  },
});

const disarm = defineCommand({
  summary: 'Deny a capability again',
  args: CAPABILITIES,
  writes: true,
  examples: ['valox profile disarm deploy'],
  run: (call) => editList(call, 'armed', [], namesIn(call.args)),
});

export default {
  summary: 'Show or edit the projects that your agents may touch, and what is armed',
  commands: { show, init, allow, disallow, arm, disarm },
  default: 'show',
} satisfies CommandGroup;
