import { AGENT_IDS, type AgentId } from '../agents.ts';
import { cachedWeakly } from '../cached.ts';
import type { Finding } from '../findings.ts';
import { fields, isRecord } from '../formats/records.ts';
import { newerFormat } from '../formats/yaml-result.ts';
import { parseYaml } from '../formats/yaml.ts';
import validate from '../schemas/generated/project.cjs';
import { placeIn, schemaFindings } from '../schemas/validate.ts';
import { didYouMean } from '../suggest.ts';
import { decodeText } from '../text.ts';
import { PROJECT_CONFIG } from './layers.ts';
import { mentionsAt, type Mention } from './mentions.ts';
import type { Layer } from './model.ts';

export interface ProjectConfig {
  groups: Mention[];
  exclude: Mention[];
  withhold: Partial<Record<AgentId, Mention[]>>;
  policyOnly: boolean;
  findings: Finding[];
}

/** The `project.yaml` of a project's layer. One that has errors names nothing. */
export const readProjectConfig = cachedWeakly(({ root, files }: Layer): ProjectConfig => {
  const none = (findings: Finding[]): ProjectConfig => ({
    groups: [],
    exclude: [],
    withhold: {},
    policyOnly: false,
    findings,
  });
  const file = files.find(({ path }) => path === PROJECT_CONFIG);
  if (!file) return none([]);
  const path = `${root}/${PROJECT_CONFIG}`;
  const yaml = parseYaml(decodeText(file.bytes), path);
  const { value } = yaml;
  if (value === undefined || value === null) return none(yaml.findings);
  const newer = newerFormat(value, 1, path);
  if (newer) return none([newer]);
  const filled = isRecord(value)
    ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
    : value;
  const broken = schemaFindings(validate, filled, path).map((finding) => {
    const { unknownKey, keys } = placeIn(finding);
    const message =
      finding.message +
      (unknownKey ? didYouMean(unknownKey, ['groups', 'exclude', 'withhold', 'policy-only', ...AGENT_IDS]) : '');
    return { ...finding, message, line: yaml.lineOf(keys), fix: 'Write "groups: [NAME]" or "exclude: [rules/NAME]".' };
  });
  if (broken.length > 0) return none(broken);
  return {
    groups: mentionsAt(yaml, 'groups', path),
    exclude: mentionsAt(yaml, 'exclude', path),
    withhold: Object.fromEntries(AGENT_IDS.map((agent) => [agent, mentionsAt(yaml, ['withhold', agent], path)])),
    policyOnly: fields(value)['policy-only'] === true,
    findings: [],
  };
});
