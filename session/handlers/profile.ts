// Holds the agent to the person's profile: the projects that it may touch, and the capabilities that are armed.
import { join } from 'node:path';
import { runnableFix, ValoxError } from '../../core/findings.ts';
import { INJECTED_PREFIX, type HookAnswer, type HookEvent } from '../../core/hooks/events.ts';
import { WIRED } from '../../core/repo/outputs.ts';
import { judgeCapabilities } from '../../guards/capabilities/decide.ts';
import { allows, changedPlaces, profileText, type Profile } from '../../guards/capabilities/profile.ts';
import { UNKNOWN } from '../../guards/effects/model.ts';
import { pathWithin } from '../../evidence/journal/entries.ts';
import { findUp, readText } from '../../host/files.ts';
import { asFields, textAt } from '../../protocols/fields.ts';
import type { HookContext, HookHandler } from '../call/context.ts';
import { projectRoot } from '../../evidence/context.ts';
import { objection } from '../../core/hooks/objections.ts';
import { allowCommand, readProfile, refreshProfileRule } from '../state/profile.ts';
import { quietly } from '../../core/quietly.ts';
import { isVerifier, startsVerifier } from '../../evidence/verifier/identity.ts';

/** A profile that cannot be read allows nothing, and `problem` says why. */
function profileInForce({ computer, valox }: HookContext): { profile?: Profile; problem?: string } {
  try {
    return { profile: readProfile(computer) };
  } catch (thrown) {
    if (!(thrown instanceof ValoxError)) throw thrown;
    const problem = `${thrown.message} Only the user can repair it. ${runnableFix(thrown.fix ?? '', valox)}`;
    return { profile: { version: 1, projects: [], armed: [] }, problem };
  }
}

function projectAt(path: string, context: HookContext): string | undefined {
  if (path[0] === UNKNOWN) return context.wired?.project;
  const root = quietly(() => findUp(path, WIRED.config));
  if (root) return textAt(asFields(quietly(() => readText(join(root, WIRED.config)))), 'project');
  return pathWithin(projectRoot(context), path) === undefined ? undefined : context.wired?.project;
}

function unlistedProject(profile: Profile, event: HookEvent, context: HookContext): string | undefined {
  const verifies = isVerifier(event, context.computer) || startsVerifier(event);
  const touched = verifies
    ? [context.wired?.project]
    : [...new Set(changedPlaces(context.effects()))].map((path) => projectAt(path, context));
  return touched.find((project) => project !== undefined && !allows(profile, project));
}

function beforeTool(event: HookEvent, context: HookContext): HookAnswer {
  const { profile, problem } = profileInForce(context);
  const { valox } = context;
  const project = profile && unlistedProject(profile, event, context);
  if (project !== undefined) {
    const reason =
      problem ??
      `The user's profile does not list the project "${project}", so you may read it but not change or verify it. ` +
        `Only they can list it, in their own terminal: \`${allowCommand(valox, project)}\``;
    return objection('deny', 'profile', reason);
  }
  const howToArm = (name: string): string => {
    const arm = `\`${valox} profile arm ${name}\``;
    return problem ?? (profile ? arm : `\`${valox} profile init\`, then ${arm}`);
  };
  const ruling = judgeCapabilities(context.effects(), context.policy.capabilities, profile?.armed ?? [], howToArm);
  return ruling ? objection(ruling.action, 'capability', ruling.reason) : {};
}

async function introduce(event: HookEvent, context: HookContext): Promise<HookAnswer> {
  const { profile, problem } = profileInForce(context);
  if (problem) return { context: `${INJECTED_PREFIX} ${problem}`, notice: `${INJECTED_PREFIX} ${problem}` };
  const isDelivered = await refreshProfileRule(event.agent, context.computer, profile).catch(() => false);
  return profile && !isDelivered ? { context: profileText(profile) } : {};
}

export const profileHandler: HookHandler = (event, context) => {
  if (event.name === 'pre-tool') return beforeTool(event, context);
  return event.name === 'session-start' || event.name === 'subagent-start' ? introduce(event, context) : {};
};
