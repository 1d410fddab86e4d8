import { join } from 'node:path';
import { error, ValoxError, type Finding } from '../../core/findings.ts';
import { nameProblem } from '../../core/sources/names.ts';
import { quoteArgument } from '../../core/text.ts';
import { BLUEPRINT_FOLDER, blueprintFindings, blueprintTemplate } from '../../guards/blueprint.ts';
import { linkStat, writeFile } from '../../host/files.ts';
import {
  blueprintApproval,
  approve,
  blueprintPaths,
  readBlueprint,
  identifyRepo,
  revoke,
  type Approval,
} from '../../session/state/blueprints.ts';
import { defineCommand, type CommandGroup } from '../command.ts';
import { table } from '../reports/table.ts';

const FILE = { '<file>': `a blueprint: its path, or its name in ${BLUEPRINT_FOLDER}` };
const STATES = { approved: 'approved', changed: 'edited since its approval', unapproved: 'not approved' };

function approvalFindings({ state }: Approval, path: string): Finding[] {
  if (state === 'approved') return [];
  const fix = `A person must read it and run \`valox blueprint approve ${quoteArgument(path)}\` in their own terminal.`;
  return [error(`blueprint-${state}`, `This blueprint is ${STATES[state]}.`, { path, fix })];
}

const status = defineCommand({
  summary: "List this repo's blueprints, and whether each is approved",
  agentsMayRun: true,
  examples: ['valox blueprint status'],
  run({ cwd, computer, valox }) {
    const { root } = identifyRepo(cwd);
    const blueprints = blueprintPaths(computer, root).map((path) => ({
      path,
      ...blueprintApproval(computer, readBlueprint(path, root)),
    }));
    const lines = table(blueprints.map(({ path, state }) => [path, STATES[state]]));
    return {
      lines: lines.length > 0 ? lines : [`No blueprints. Start one with \`${valox} blueprint new NAME\`.`],
      data: { blueprints },
    };
  },
});

const create = defineCommand({
  summary: `Start a blueprint in ${BLUEPRINT_FOLDER}`,
  args: { '<name>': 'a short name, such as discount-codes' },
  writes: true,
  agentsMayRun: true,
  examples: ['valox blueprint new discount-codes'],
  run({ args: [typed = ''], cwd, dryRun }) {
    const name = typed.trim().replace(/\.md$/i, '');
    const problem = nameProblem(name);
    if (problem)
      throw new ValoxError(`"${typed}" cannot name a blueprint: it ${problem}.`, 'Use a name such as discount-codes.');
    const path = `${BLUEPRINT_FOLDER}/${name}.md`;
    const file = join(identifyRepo(cwd).root, path);
    if (linkStat(file)) throw new ValoxError(`${path} already exists.`, 'Edit it, or choose another name.');
    if (!dryRun)
      writeFile(file, blueprintTemplate(name.replaceAll('-', ' ').replace(/^./u, (first) => first.toUpperCase())));
    return {
      lines: [
        `${dryRun ? 'Would create' : 'Created'} ${path}. Fill in its four sections, then ask a person to approve it.`,
      ],
      data: { path },
    };
  },
});

const check = defineCommand({
  summary: 'Exit 0 only if a person has approved this exact blueprint',
  args: FILE,
  agentsMayRun: true,
  examples: [`valox blueprint check ${BLUEPRINT_FOLDER}/discount-codes.md`],
  run({ args: [file = ''], cwd, computer }) {
    const blueprint = readBlueprint(file, cwd);
    const { path, text, hash } = blueprint;
    const approval = blueprintApproval(computer, blueprint);
    const findings = [...blueprintFindings(text, path), ...approvalFindings(approval, path)];
    const lines =
      findings.length > 0 ? [] : [`${path} was approved at ${approval.approvedAt}, and has not changed since.`];
    return { lines, findings, data: { path, sha256: hash, ...approval } };
  },
});

const approveCommand = defineCommand({
  summary: "Record your approval of a blueprint's exact content",
  details: 'For people only: an agent that runs this is refused. Any later edit to the blueprint voids the approval.',
  args: FILE,
  writes: true,
  examples: [`valox blueprint approve ${BLUEPRINT_FOLDER}/discount-codes.md`],
  run({ args: [file = ''], cwd, computer, dryRun }) {
    const blueprint = readBlueprint(file, cwd);
    const { path, text, hash } = blueprint;
    const findings = blueprintFindings(text, path);
    if (findings.length > 0) return { lines: [`${path} is incomplete, so it was not approved.`], findings };
    if (!dryRun) approve(computer, blueprint);
    // Shown, so that the person sees the very text that they have approved.
    const quoted = text
      .trimEnd()
      .split('\n')
      .map((line) => `  | ${line}`.trimEnd());
    return {
      lines: [...quoted, '', `${dryRun ? 'Would approve' : 'Approved'} ${path} as shown. Any edit voids this.`],
      data: { path, sha256: hash },
    };
  },
});

const revokeCommand = defineCommand({
  summary: 'Withdraw your approval of a blueprint',
  args: FILE,
  writes: true,
  examples: ['valox blueprint revoke discount-codes'],
  run({ args: [file = ''], cwd, computer, dryRun }) {
    const blueprint = readBlueprint(file, cwd);
    const { path } = blueprint;
    if (blueprintApproval(computer, blueprint).state === 'unapproved')
      return { lines: [`${path} was not approved.`], data: { path } };
    if (!dryRun) revoke(computer, blueprint);
    return { lines: [`${dryRun ? 'Would withdraw' : 'Withdrew'} the approval of ${path}.`], data: { path } };
  },
});

export default {
  summary: 'Write a plan, and have a person approve it before it is built',
  commands: { status, new: create, check, approve: approveCommand, revoke: revokeCommand },
  default: 'status',
} satisfies CommandGroup;
