import type { AgentId } from '../../core/agents.ts';
import { cached } from '../../core/cached.ts';
import { rulesFor } from '../../evidence/gates/project-rules.ts';
import { callReplayer } from '../replay/replay.ts';
import { chooseRulebooks, owningRepo, wiredHere, type Rulebook, type Standpoint } from '../replay/rulebook.ts';
import type { Judge } from '../../core/judge.ts';
import type { SessionRepo } from '../transcripts/projects.ts';
import { scanTranscripts, type ScanOptions } from '../transcripts/scan.ts';
import type { ReadStats } from '../transcripts/stats.ts';
import { askedInLog } from './asked.ts';
import { buildChecks } from './checks.ts';
import { ViolationGroups, type ViolationGroup } from './findings.ts';
import {
  BUILT_IN_RUBRICS,
  judgeSample,
  ruleRubric,
  touchesPullRequest,
  type Candidate,
  type JudgeRun,
} from './meaning.ts';
import { NO_PIN, pinHistory } from './pins.ts';
import { judgeByGuards, scoreSession, type GuardVerdict, type Scoreboard } from './session.ts';
import { formatDate, Tally, type RuleScore } from './tally.ts';

export interface ScoreReport {
  version: 1;
  read: ReadStats;
  period: { from: string; to: string };
  rulebooks: string[];
  rules: RuleScore[];
  groups: ViolationGroup[];
  /** Calls of which the guards understood only a part. */
  unparsedCalls: number;
  /** Stops and commits that a transcript cannot settle, by cause. */
  unjudgedGates: Scoreboard['unjudgedGates'];
  judge?: JudgeRun;
}

export interface Judging {
  judge: Judge;
  sample: number;
  /** Empty means every rule of meaning. */
  only: readonly string[];
}

export interface Scoring {
  judging?: Judging;
  /** Called once the rules are known and before the judge is paid, so that a mistyped name costs nothing. */
  checkRules: (rules: readonly RuleScore[]) => void;
}

function pinFinder(here: SessionRepo | undefined): (repo: SessionRepo | undefined) => (time: number) => string {
  const historyOf = cached(pinHistory);
  return (repo) => {
    const owner = owningRepo(repo, here);
    return owner?.wired ? historyOf(owner.root) : () => (owner?.present ? NO_PIN.before : NO_PIN.unknown);
  };
}

export async function scoreHistory(
  standpoint: Standpoint,
  scan: ScanOptions,
  { judging, checkRules }: Scoring,
): Promise<ScoreReport> {
  const tally = new Tally();
  const board: Scoreboard = {
    tally,
    groups: new ViolationGroups(),
    unparsedCalls: 0,
    unjudgedGates: { 'outcome-not-recorded': 0, 'files-not-named': 0, 'tests-not-known': 0 },
    wasAsked: askedInLog(scan.computer.valoxHome),
  };
  const here = wiredHere(standpoint);
  const [rulebookFor, pinsOf, replayer] = [
    chooseRulebooks(standpoint),
    pinFinder(here),
    callReplayer<GuardVerdict>(scan.computer),
  ];
  const labels = new Set<string>();
  let setups = 0;
  const setupsOf = cached((rulebook: Rulebook) => {
    labels.add(rulebook.label);
    const forAgent = cached((agent: AgentId) => {
      const checks = buildChecks(rulebook, agent, tally);
      const all = [...BUILT_IN_RUBRICS, ...checks.ofMeaning.map(ruleRubric)];
      const rows = all.map(
        (rubric) =>
          [tally.row({ name: rubric.name, kind: 'judged', description: rubric.description }), rubric] as const,
      );
      const rubrics = new Map(rows.filter(([{ name }]) => !judging?.only.length || judging.only.includes(name)));
      return { id: setups++, checks, rubrics };
    });
    const gates = rulebook.isBorrowed ? { ...rulebook.policy.gates, 'test-command': undefined } : rulebook.policy.gates;
    return { forAgent, gateRulesIn: cached((root: string | undefined) => rulesFor(root, gates)) };
  });
  const candidates: Candidate[] = [];
  let [from, to] = [Infinity, 0];

  const read = await scanTranscripts(scan, (session) => {
    const rulebook = rulebookFor(session.repo);
    const { policy } = rulebook;
    const { forAgent, gateRulesIn } = setupsOf(rulebook);
    const { id, checks, rubrics } = forAgent(session.agent);
    const owner = owningRepo(session.repo, here);
    const pinAt = pinsOf(session.repo);
    const replay = replayer(session, id, (effects, situation) => judgeByGuards(effects, situation, policy, checks));
    const scorer = scoreSession(board, {
      session,
      policy,
      checks,
      pinAt,
      replay,
      gateRules: gateRulesIn(owner?.present ? owner.root : undefined),
    });
    let candidate: Candidate | undefined;
    return {
      event(event) {
        from = Math.min(from, event.time);
        to = Math.max(to, event.time);
        scorer.event(event);
        if (!judging) return;
        if (!candidate)
          candidates.push(
            (candidate = { session, since: event.time, pin: pinAt(event.time), rubrics, hasPullRequest: false }),
          );
        candidate.hasPullRequest ||= touchesPullRequest(event);
      },
      end: () => scorer.end(),
    };
  });

  checkRules(tally.scores());
  const judge = judging && (await judgeSample(board, candidates, judging.judge, judging.sample));
  const period = { from: formatDate(from), to: formatDate(to) };
  return {
    version: 1,
    read,
    period,
    rulebooks: [...labels],
    rules: tally.scores(),
    groups: board.groups.sorted(),
    unparsedCalls: board.unparsedCalls,
    unjudgedGates: board.unjudgedGates,
    judge,
  };
}
