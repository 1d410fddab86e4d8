// A scenario replays the incident behind a rule. It is one YAML file in a layer's evals/ folder.
import { error, type Finding } from '../../core/findings.ts';
import validate from '../../core/schemas/generated/scenario.cjs';
import { placeIn, schemaFindings } from '../../core/schemas/validate.ts';
import type { LayeredFile } from '../../core/sources/model.ts';
import { didYouMean } from '../../core/suggest.ts';
import { decodeText } from '../../core/text.ts';
import { isRecord } from '../../core/formats/records.ts';
import { newerFormat } from '../../core/formats/yaml-result.ts';
import { parseYaml } from '../../core/formats/yaml.ts';
import { asTyped } from './as-typed.ts';
import { scenarioProblems, type Keys } from './problems.ts';
import type { Assertion, Scenario, ScenarioFile } from './model.ts';

const FORMAT_VERSION = 1;

/** The scenario's name, or undefined for a file in evals/ that is not one, such as a README. Notepad may add `.txt`. */
export function scenarioName(path: string): string | undefined {
  return /([^/]+)\.ya?ml(\.txt)?$/i.exec(path)?.[1];
}

/** Results and transcripts are kept by name. */
export function namesakeFindings(files: readonly LayeredFile[]): Finding[] {
  return files.flatMap((file) => {
    const first = files.find(({ path }) => scenarioName(path) === scenarioName(file.path));
    const message = `${first?.origin.path} is a scenario of the same name.`;
    return first === file || !scenarioName(file.path)
      ? []
      : [error('duplicate-scenario', message, { path: file.origin.path, fix: 'Rename one.' })];
  });
}

/** The schema's own message would list every type. */
function unknownTypes(value: unknown, path: string, lineOf: (keys: Keys) => number | undefined): Finding[] {
  const assertions: unknown[] = isRecord(value) && Array.isArray(value.assert) ? value.assert : [];
  return (validate.errors ?? []).flatMap(({ instancePath, params }) => {
    const index = Number(/^\/assert\/(\d+)\/type$/.exec(instancePath)?.[1]);
    if (Number.isNaN(index)) return [];
    const typed = String((assertions[index] as Assertion).type);
    const known = params.allowedValues as string[];
    const fix = `Use one of: ${known.filter((type) => !type.startsWith('not-')).join(', ')}. Most also take "not-" in front.`;
    const message = `"${typed}" is not an assertion type.${didYouMean(typed, known)}`;
    return [error('schema', message, { path, line: lineOf(['assert', index, 'type']), fix })];
  });
}

/** `path` is the file's place for messages, such as `shared/evals/scope.yaml`. With findings, there is no value. */
export function parseScenario(bytes: Uint8Array, path: string): { value?: Scenario; findings: Finding[] } {
  const yaml = parseYaml(decodeText(bytes), path);
  if (yaml.value === undefined) return { findings: yaml.findings };
  const { lineOf } = yaml;
  const { value, problems: cutShort } = asTyped(yaml);
  const newer = newerFormat(value, FORMAT_VERSION, path);
  if (newer) return { findings: [newer] };
  const broken = schemaFindings(validate, value ?? {}, path);
  if (broken.length > 0) {
    const mistyped = unknownTypes(value, path, lineOf);
    const withLines = broken.map((finding) => ({ ...finding, line: lineOf(placeIn(finding).keys) }));
    return { findings: mistyped.length > 0 ? mistyped : withLines };
  }
  const file = value as ScenarioFile;
  const problems = [...cutShort, ...scenarioProblems(file)].map(({ keys, message, fix }) =>
    error('invalid-scenario', message, { path, line: lineOf(keys), fix }),
  );
  if (problems.length > 0) return { findings: problems };
  return { value: { ...file, name: scenarioName(path) ?? path, path, rules: [file.rule ?? []].flat() }, findings: [] };
}
