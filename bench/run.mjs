// npm run bench -- [--quick] [SECTION...]. It prints a Markdown table; docs/benchmark.md has the method.
import { availableParallelism, cpus, loadavg } from 'node:os';
import { benchAdopt } from './adopt.mjs';
import { benchDoctor } from './doctor.mjs';
import { benchEvidence } from './evidence.mjs';
import { benchFleet } from './fleet.mjs';
import { benchGroups } from './groups.mjs';
import { benchGuard } from './hook.mjs';
import { benchLessons } from './lessons.mjs';
import { benchProbe } from './probe.mjs';
import { benchRivals, benchRules, benchStarter } from './render.mjs';
import { benchTranscripts } from './transcripts.mjs';

const SECTIONS = {
  guard: benchGuard,
  doctor: benchDoctor,
  evidence: benchEvidence,
  starter: benchStarter,
  rivals: benchRivals,
  rules: benchRules,
  groups: benchGroups,
  fleet: benchFleet,
  adopt: benchAdopt,
  lessons: benchLessons,
  transcripts: benchTranscripts,
  probe: benchProbe,
};

const args = process.argv.slice(2);
const named = args.filter((arg) => arg !== '--quick');
if (!named.every((name) => Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run bench -- [--quick] [SECTION...]\nSections: ${Object.keys(SECTIONS).join(', ')}`);
  process.exit(named.includes('--help') ? 0 : 2);
}

const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}`;
console.log(`Node ${process.versions.node} on ${process.platform}-${process.arch}, ${hardware}\n`);
console.log('| Job | Measured | Target | Result |\n| --- | --- | --- | --- |');
for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
  try {
    for (const { job, measured, target = '', met } of SECTIONS[name]({ quick: args.includes('--quick') }))
      console.log(`| ${job} | ${measured} | ${target} | ${target && (met ? 'met' : 'MISSED')} |`);
  } catch (thrown) {
    console.error(`The section ${name} could not be measured: ${thrown.message}`);
    process.exitCode = 2;
  }
}
