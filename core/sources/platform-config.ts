import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import type { AgentId } from '../agents.ts';
import { error, type Finding } from '../findings.ts';
import { LIMITS } from '../limits.ts';
import type { CiHost } from '../repo/outputs.ts';
import validate from '../schemas/generated/platform.cjs';
import { schemaFindings } from '../schemas/validate.ts';
import { decodeText } from '../text.ts';
import { parseYaml } from '../formats/yaml.ts';
import { isRecord } from '../formats/records.ts';
import { newerFormat } from '../formats/yaml-result.ts';
import { mentionsAt, type Mention } from './mentions.ts';

/** The optional file at a platform's root. */
export const PLATFORM_CONFIG = 'valox.yaml';

const FORMAT_VERSION = 1;

export interface PlatformConfig {
  /** The Valox versions that may render this platform, as a semver range. */
  requires?: string;
  /** Known-good agent versions, as semver ranges. */
  agents: Partial<Record<AgentId, string>>;
  /** The groups that every project takes. */
  groups: Mention[];
  /** For repos that do not choose one. */
  ci?: CiHost;
}

/** Unquoted, YAML reads `>=1.2` as the start of a text block and `1.10` as the number 1.1. */
function quoteRanges(text: string): string {
  return text.replace(
    /^([ \t]*(?!version|groups)[a-z]+:[ \t]+)((?:[<>=~^ ]*\d|\*)[^#\n"]*)/gm,
    (_all, key: string, range: string) => `${key}"${range.trim()}" `,
  );
}

export function parsePlatformConfig(bytes: Uint8Array | undefined): { config: PlatformConfig; findings: Finding[] } {
  const path = PLATFORM_CONFIG;
  const none = (findings: Finding[]): ReturnType<typeof parsePlatformConfig> => ({
    config: { agents: {}, groups: [] },
    findings,
  });
  if (!bytes) return none([]);
  const yaml = parseYaml(quoteRanges(decodeText(bytes)), path);
  const { value, findings, lineOf } = yaml;
  if (value === undefined || value === null) return none(findings);
  const newer = newerFormat(value, FORMAT_VERSION, path);
  if (newer) return none([newer]);
  const filled = isRecord(value)
    ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null))
    : value;
  const broken = schemaFindings(validate, filled, path);
  if (broken.length > 0) return none(broken);

  const written = filled as { ci?: CiHost; requires?: string | number; agents?: Record<string, string | number> };
  const rangeAt = (range: string | number, ...keys: string[]): string => {
    if (String(range).length > LIMITS.settingLength) {
      const message = `The range is longer than the limit of ${LIMITS.settingLength} characters.`;
      findings.push(error('invalid-range', message, { path, line: lineOf(keys) }));
    } else if (validRange(String(range)) === null) {
      const details = { path, line: lineOf(keys), fix: 'Write a semver range, such as ">=1.2 <2".' };
      findings.push(error('invalid-range', `"${range}" is not a version range.`, details));
    }
    return String(range);
  };
  const requires = written.requires === undefined ? undefined : rangeAt(written.requires, 'requires');
  const agents = Object.entries(written.agents ?? {}).map(([id, range]) => [id, rangeAt(range, 'agents', id)] as const);
  return findings.length > 0
    ? none(findings)
    : {
        config: {
          requires,
          ci: written.ci,
          agents: Object.fromEntries(agents),
          groups: mentionsAt(yaml, 'groups', path),
        },
        findings,
      };
}

/** An error unless the platform lets this version of Valox render it. */
export function versionFindings({ requires }: PlatformConfig, version: string): Finding[] {
  if (!requires || satisfies(version, requires, { includePrerelease: true })) return [];
  const details = { path: PLATFORM_CONFIG, fix: 'Use a Valox in that range, or change `requires` in the platform.' };
  return [error('valox-version', `The platform requires Valox ${requires}, and this is ${version}.`, details)];
}
