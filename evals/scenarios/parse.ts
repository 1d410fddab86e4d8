// A scenario replays the incident behind a rule. It is one YAML file in a layer's evals/ folder.
import { error, type Finding } from '../../core/findings.ts';
import validate from '../../core/schemas/generated/scenario.cjs';
import { schemaFindings } from '../../core/schemas/validate.ts';
import { didYouMean } from '../../core/suggest.ts';
import { decodeText } from '../../core/text.ts';
import { isRecord } from '../../core/records.ts';
import { parseYaml } from '../../core/yaml.ts';
import { scenarioProblems } from './problems.ts';
import type { Assertion, Scenario, ScenarioFile } from './model.ts';

const FORMAT_VERSION = 1;

/** The scenario's name, or undefined for a file in evals/ that is not one, such as a README. */
export function scenarioName(path: string): string | undefined {
  return /([^/]+)\.ya?ml$/i.exec(path)?.[1];
}

/** The schema's own message would list every type. */
function unknownTypes(
  value: unknown,
  path: string,
  lineOf: (keys: (string | number)[]) => number | undefined,
): Finding[] {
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
  const { value, findings, lineOf } = parseYaml(decodeText(bytes), path);
  if (value === undefined) return { findings };
  if (isRecord(value) && Number(value.version) > FORMAT_VERSION) {
    const message = `The file has format version ${Number(value.version)}; this Valox reads version ${FORMAT_VERSION}.`;
    return { findings: [error('newer-format', message, { path, fix: 'Use a newer Valox.' })] };
  }
  const broken = schemaFindings(validate, value ?? {}, path);
  if (broken.length > 0) {
    const mistyped = unknownTypes(value, path, lineOf);
    const withLines = broken.map((finding) => {
      const keys = /^"([^"]+)"/.exec(finding.message)?.[1]?.split('.');
      return { ...finding, line: keys && lineOf(keys) };
    });
    return { findings: mistyped.length > 0 ? mistyped : withLines };
  }
  const file = value as ScenarioFile;
  const problems = scenarioProblems(file).map(({ keys, message }) =>
    error('invalid-scenario', message, { path, line: lineOf(keys) }),
  );
  if (problems.length > 0) return { findings: problems };
  return { value: { ...file, name: scenarioName(path) ?? path, path, rules: [file.rule ?? []].flat() }, findings: [] };
}
