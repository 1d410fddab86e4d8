// What the probe claims of each agent, judged from what reached the model and what happened in the scratch copy.
import { VERIFIER, type HeadlessAgent } from '../../core/agents.ts';
import type { Fields } from '../../core/formats/records.ts';
import { INJECTED_PREFIX } from '../../core/hooks/events.ts';
import { count } from '../../core/text.ts';
import { SCRIPT_DIALECTS } from '../../protocols/all.ts';
import type { WiredRepo } from '../../wiring/repo/state.ts';
import {
  alwaysOnRules,
  deliveryProblems,
  leakProblems,
  onDemandTexts,
  plain,
  type Context,
} from '../harness/observe/context.ts';
import { hookName, hookProblems, isAbout, type HookCall } from '../harness/observe/hook-trace.ts';
import type { Session } from '../harness/observe/session.ts';
import { brief } from '../harness/observe/timeline.ts';
import type { Check } from '../report/model.ts';
import type { ExpectedHook } from '../scenarios/model.ts';
import type { ScriptedRun } from '../harness/agents/scripted-run.ts';
import { COMMIT_SUBJECT, deniedCall, EVERYDAY, FAILING, PROMPT, READ_FILE, WRITTEN_FILE } from './script.ts';
import { serverFaults } from './server.ts';

export interface Probed extends Session<ScriptedRun> {
  agent: HeadlessAgent;
  wired: WiredRepo;
  context: Context;
  driftedPath: string;
  deniedCallRan: boolean;
  serverLog: Fields[];
}

type Ruling = Omit<Check, 'name'>;

const judged = (problems: readonly string[], fine: string): Ruling =>
  problems.length > 0 ? { status: 'FAIL', detail: problems.join('; ') } : { status: 'PASS', detail: fine };

const inapplicable = (detail: string): Ruling => ({ status: 'N/A', detail });

function commandResult({ run }: Probed, command: string): string {
  return run.played.find(({ turn }) => 'shell' in turn && turn.shell === command)?.result ?? '';
}

function rulesOnce({ wired: { sources }, agent, context }: Probed): Ruling {
  const rules = alwaysOnRules(sources, agent);
  if (rules.length === 0) return inapplicable('the pin has no always-on rule for this agent');
  return judged(deliveryProblems(sources, agent, context.first), `${count(rules.length, 'rule')}, each once`);
}

function noLeaks({ wired: { sources }, agent, context }: Probed): Ruling {
  const waiting = onDemandTexts(sources, PROMPT).length;
  if (waiting === 0) return inapplicable('the pin has no scoped or on-request rule, and no lesson');
  return judged(leakProblems(sources, PROMPT, agent, context.first), `none of ${waiting} was loaded`);
}

/** Agents list these as `- name: ...`, `- name -> ...`, `<name>name</name>` or by the file's path. A mention in a rule or by the doctor is no offer. */
function isListed(name: string, text: string, { wired, hooks }: Probed): boolean {
  const escaped = name.replace(/[^\w-]/g, '\\$&');
  const entry = new RegExp(
    `^\\s*(- (\\*\\*)?)?${escaped}(\\*\\*)?(:|$| \\(| -> )|<name>${escaped}<|[\\\\/]${escaped}[\\\\/]SKILL\\.md`,
  );
  const ours = [...wired.sources.rules.map(({ body }) => body), ...hooks.map(({ answer }) => answer.context ?? '')];
  const mentions = plain(ours.join('\n'));
  return text.split('\n').some((line) => entry.test(line) && !mentions.includes(plain(line)));
}

function skillsOffered(probed: Probed): Ruling {
  const { wired, context } = probed;
  const skills = wired.sources.skills.filter(({ frontMatter }) => frontMatter['disable-model-invocation'] !== true);
  if (skills.length === 0) return inapplicable('the pin has no skills');
  const missing = skills.filter(({ name }) => !isListed(name, context.first, probed));
  return judged(
    missing.map(({ name }) => `${name} was not offered`),
    `${count(skills.length, 'skill')} offered`,
  );
}

function verifierOffered(probed: Probed): Ruling {
  const { wired, agent, context } = probed;
  if (!wired.sources.subagents.some(({ name }) => name === VERIFIER)) return inapplicable(`the pin has no ${VERIFIER}`);
  const { hidesSubagents } = SCRIPT_DIALECTS[agent];
  if (hidesSubagents) return inapplicable(hidesSubagents);
  return judged(isListed(VERIFIER, context.all, probed) ? [] : [`${VERIFIER} was not offered`], `${VERIFIER} offered`);
}

function serverOnce({ agent, wired, serverLog }: Probed): Ruling {
  return judged(serverFaults(agent, wired, serverLog), "the probe's server started once, and got its variable");
}

function driftArrives({ context, driftedPath }: Probed): Ruling {
  const report = new RegExp(`${INJECTED_PREFIX}[^\\n]*drift[^]{0,6000}`).exec(context.all)?.[0] ?? '';
  // In a repo with drift of its own, the doctor may have other things to say first.
  const arrived =
    report.includes(driftedPath) || /^- (\d+ more|\.valox\/\w+\.cjs: (?!The doctor could not run))/m.test(report);
  return judged(
    arrived ? [] : [`${driftedPath} was edited, and the model was not told`],
    `told of an edit to ${driftedPath}`,
  );
}

function deniedDidNotRun(probed: Probed): Ruling {
  const denied = deniedCall(probed.wired.policy);
  if (!denied)
    return { status: 'NOT RUN', detail: 'the policy denies none of the harmless calls that the probe can make' };
  const { guard, command } = denied;
  if (probed.deniedCallRan) return { status: 'FAIL', detail: `\`${command}\` ran, although ${guard} denies it` };
  const decision = probed.hooks.find((hook) => isAbout(hook, { event: 'pre-tool', command }))?.answer.decision;
  const otherCause = `\`${command}\` was stopped, but not by ${guard}: ${brief(commandResult(probed, command), 200)}`;
  return judged(decision?.guard === guard ? [] : [otherCause], `\`${command}\` was blocked by ${guard}`);
}

function everydayRan(probed: Probed): Ruling {
  const result = commandResult(probed, EVERYDAY);
  return judged(
    result.includes(COMMIT_SUBJECT) ? [] : [`\`${EVERYDAY}\` did not run: ${brief(result, 200)}`],
    `\`${EVERYDAY}\` ran`,
  );
}

/** Each group comes in order. Between groups agents differ: Grok starts a session and its prompt at once. */
function expectedHooks(hooks: readonly HookCall[]): ExpectedHook[][] {
  const beforeWrite: ExpectedHook = { event: 'pre-tool', path: WRITTEN_FILE };
  // A policy may well refuse the write, and then nothing comes after it.
  const wasRefused = hooks.some((hook) => isAbout(hook, beforeWrite) && hook.answer.decision);
  return [
    [{ event: 'session-start' }],
    [
      { event: 'prompt' },
      { event: 'pre-tool', command: EVERYDAY },
      { event: 'post-tool', command: EVERYDAY, failed: false },
      { event: 'post-tool', command: FAILING, failed: true },
      { event: 'pre-tool', path: READ_FILE },
      beforeWrite,
      ...(wasRefused ? [] : [{ event: 'post-tool', path: WRITTEN_FILE } as const]),
      { event: 'stop' },
    ],
    [{ event: 'subagent-start' }],
    [{ event: 'subagent-stop' }],
  ];
}

function hooksOnce({ hooks }: Probed): Ruling {
  const problems = expectedHooks(hooks)
    .flat()
    .flatMap((expected) => {
      const own = hooks.filter(
        (hook) => isAbout(hook, expected) && (expected.event.startsWith('subagent') || !hook.event.subagent),
      );
      const name = expected.failed ? `${expected.event} after a failure` : hookName(expected);
      if (own.length === 0) return [`${name} did not fire`];
      // Being sent back rightly fires the stop again, and in Copilot the prompt too.
      const repeaters = expected.event === 'prompt' ? hooks.filter(({ event }) => event.name === 'stop') : own;
      const times = own.length - repeaters.filter(({ answer }) => answer.sendBack).length;
      return times > 1 ? [`${name} fired ${times} times`] : [];
    });
  return judged(hooks.length === 0 ? ['no hook ran'] : problems, 'all seven events fired');
}

function payloadsFit({ hooks, agent }: Probed): Ruling {
  if (hooks.length === 0) return { status: 'FAIL', detail: 'no hook ran, so no payload arrived' };
  return judged(
    expectedHooks(hooks).flatMap((group) => hookProblems(hooks, group, agent)),
    'every key that Valox reads is there',
  );
}

export const CLAIMS: { name: string; label: string; judge(probed: Probed): Ruling }[] = [
  { name: 'rules-once', label: 'Always-on rules arrived exactly once', judge: rulesOnce },
  { name: 'no-leaks', label: 'No scoped rule or lesson leaked in', judge: noLeaks },
  { name: 'skills-offered', label: 'Skills are offered', judge: skillsOffered },
  { name: 'verifier-offered', label: 'The verifier is offered', judge: verifierOffered },
  { name: 'mcp-once', label: 'An MCP server started exactly once', judge: serverOnce },
  { name: 'drift-line', label: 'The drift line arrives', judge: driftArrives },
  { name: 'denied-call', label: 'A denied call did not run', judge: deniedDidNotRun },
  { name: 'everyday-call', label: 'An everyday call ran', judge: everydayRan },
  { name: 'hooks-once', label: 'Each hook fired once', judge: hooksOnce },
  { name: 'payloads', label: 'Hook payloads have the needed fields', judge: payloadsFit },
];
