import type { Finding } from '../../core/findings.ts';
import { placeIn } from '../../core/schemas/validate.ts';
import { didYouMean } from '../../core/suggest.ts';
import type { ParsedYaml } from '../../core/formats/yaml.ts';

const KEYS =
  'version preset workflow guards locked fail-closed default-branch git-hooks allow-hosts allow custom-guards gates capabilities';

const SHAPES: Readonly<Record<string, string>> = {
  guards: 'Write one "ID: ACTION" a line, such as "force-push: deny". A guard of your own goes under "custom-guards".',
  allow: 'Write each entry as "- command: rm -rf dist", "- path: ../notes/**" or "- tool: server/name".',
  'allow-hosts': 'Write a list, with one "- api.example.com" a line.',
  'custom-guards':
    'Write each guard as "ID: {message: TEXT, match: {command: WORDS}, examples: {fires: [COMMAND], passes: [COMMAND]}}". For files, "match" takes "writes: GLOB" and "contains: TEXT".',
};

/** A schema's finding says what is wrong. This adds its line, and how that section is written. */
export function withShapeHint(finding: Finding, lineOf: ParsedYaml['lineOf']): Finding {
  const { within, unknownKey = '', keys } = placeIn(finding);
  const keyList = KEYS.split(' ');
  const fix = within[0]
    ? SHAPES[within[0]]
    : didYouMean(unknownKey, keyList).trim() || `The file's keys are ${keyList.join(', ')}.`;
  return { ...finding, line: lineOf(keys), fix };
}
