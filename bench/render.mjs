// `check` and `sync`: against an empty process, against other tools, and as the rules grow.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { duration, notRun, race, ratioRow } from './measure.mjs';
import { nodeForRulesync, rivalScript } from './rivals.mjs';
import { assertRendered, ruleFiles } from './rule-data.mjs';
import { withScratchMachine } from './scratch-machine.mjs';

function passing(result) {
  assert.match(result.stdout, /^PASS: \d+ managed files match the pin/m);
  return result;
}

export function benchStarter({ quick }) {
  return withScratchMachine(({ root, run, node, valox, emptyProcess, wire }) => {
    wire('repo');
    run('git', ['clone', '-q', 'repo', 'clone']);
    const newMachine = { VALOX_HOME: join(root, 'unused') };
    const times = race(
      {
        empty: () => emptyProcess(),
        installed: () => passing(valox(['check'], { cwd: 'repo' })),
        vendored: () => passing(node(['.valox/valox.cjs', 'check'], { cwd: 'clone', env: newMachine })),
      },
      quick ? 11 : 51,
    );
    const committed = run('git', ['ls-files', '-z', '.valox'], { cwd: 'repo' }).stdout.split('\0').filter(Boolean);
    const deflated = (paths) =>
      paths.reduce((sum, path) => sum + deflateSync(readFileSync(join(root, 'repo', path))).length, 0);
    const bytes = deflated(committed.filter((path) => /^\.valox\/(\w+\.cjs$|runtime\/)/.test(path)));
    return [
      ratioRow('`valox check`, starter content', times.installed, times.empty),
      ratioRow('`node .valox/valox.cjs check` in a fresh clone', times.vendored, times.empty),
      {
        job: 'The committed runtime, deflated',
        measured: `${Math.round(bytes / 1000)} kB (all of \`.valox/\`, with the starter content: ${Math.round(deflated(committed) / 1000)} kB)`,
        target: 'under 800 kB',
        met: bytes < 800_000,
      },
    ];
  });
}

/** A tool's `rendered` lists groups of paths that each hold every rule. Before a timed sync, they are all deleted. */
function valoxWith(amount, { valox, write, commit, wire }) {
  const [repo, platform] = [`valox-${amount}`, `platform-${amount}`];
  write(ruleFiles(`${platform}/shared/rules`, amount));
  commit(platform);
  wire(repo, platform);
  return {
    repo,
    rendered: [['.claude/rules'], ['AGENTS.md', '.cursor/rules']],
    check: () => passing(valox(['check'], { cwd: repo })),
    sync: () => valox(['sync'], { cwd: repo }),
  };
}

function rulesyncWith(amount, { run, write, commit }, node22) {
  const repo = `rulesync-${amount}`;
  write(ruleFiles(`${repo}/.rulesync/rules`, amount, 'root: true\n'));
  commit(repo);
  // With Codex before Grok, rulesync leaves most rules out of AGENTS.md.
  const targets = 'claudecode,cursor,grokcli,codexcli';
  const generate = [rivalScript('rulesync'), 'generate', '--targets', targets, '--features', 'rules'];
  return {
    repo,
    rendered: [['CLAUDE.md', '.claude/rules'], ['.cursor/rules'], ['AGENTS.md', '.grok/rules']],
    check: () => run(node22, [...generate, '--check'], { cwd: repo }),
    sync: () => run(node22, generate, { cwd: repo }),
  };
}

/** ruler knows no Grok, so Copilot is its fourth agent. It has no check either, and its dry run is the nearest thing. */
function rulerWith(amount, { node, write, commit }) {
  const repo = `ruler-${amount}`;
  write(ruleFiles(`${repo}/.ruler`, amount));
  commit(repo);
  const apply = [rivalScript('@intellectronica/ruler'), 'apply', '--agents', 'claude,codex,cursor,copilot'];
  return {
    repo,
    rendered: [['CLAUDE.md'], ['AGENTS.md']],
    check: () => node([...apply, '--dry-run'], { cwd: repo }),
    sync: () => node(apply, { cwd: repo }),
  };
}

function jobsOf({ repo, rendered, check, sync }, amount, { root, remove }) {
  const syncAfresh = () => {
    remove(...rendered.flat().map((path) => join(repo, path)));
    const result = sync();
    assertRendered(join(root, repo), rendered, amount);
    return result;
  };
  syncAfresh();
  return { check, sync: syncAfresh };
}

function leadRow(job, ms, rivalMs, factor) {
  const measured = `${(rivalMs / ms).toFixed(2)}x as fast (${duration(ms)} against ${duration(rivalMs)})`;
  return { job, measured, target: factor > 1 ? `at least ${factor}x` : 'faster', met: rivalMs / ms >= factor };
}

export function benchRivals({ quick }) {
  const node22 = nodeForRulesync();
  return withScratchMachine((machine) =>
    [12, 120].flatMap((amount) => {
      const valox = jobsOf(valoxWith(amount, machine), amount, machine);
      const ruler = jobsOf(rulerWith(amount, machine), amount, machine);
      const rulesync = node22 && jobsOf(rulesyncWith(amount, machine, node22), amount, machine);
      return ['check', 'sync'].flatMap((command) => {
        const times = race(
          {
            empty: () => machine.emptyProcess(),
            valox: valox[command],
            ruler: ruler[command],
            ...(node22 && { empty22: () => machine.emptyProcess(node22), rulesync: rulesync[command] }),
          },
          quick ? 3 : 15,
        );
        const [job, own] = [`\`${command}\`, ${amount} rules, against`, times.valox - times.empty];
        return [
          node22
            ? leadRow(`${job} rulesync`, own, times.rulesync - times.empty22, 6)
            : notRun(`${job} rulesync`, 'it needs Node 22, or micromamba to fetch that'),
          leadRow(`${job} ruler`, own, times.ruler - times.empty, 1),
        ];
      });
    }),
  );
}

export function benchRules({ quick }) {
  return withScratchMachine((machine) => {
    const [few, many] = [20, 200].map((amount) => jobsOf(valoxWith(amount, machine), amount, machine));
    return ['check', 'sync'].map((command) => {
      const times = race({ few: few[command], many: many[command] }, quick ? 3 : 11);
      return ratioRow(`\`${command}\`, 200 rules against 20`, times.many, times.few, 10);
    });
  });
}
