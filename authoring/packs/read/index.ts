// From another repo's files to the files of a group.
import { hasErrors, ValoxError, warning, type Finding } from '../../../core/findings.ts';
import { fields, isRecord } from '../../../core/formats/records.ts';
import { groupRoot } from '../../../core/sources/layers.ts';
import type { SourceFile } from '../../../core/sources/model.ts';
import { foldName } from '../../../core/sources/names.ts';
import type { PackOrigin } from '../../../core/sources/pack-record.ts';
import { parsePlatformConfig, PLATFORM_CONFIG, versionFindings } from '../../../core/sources/platform-config.ts';
import { BUILD } from '../../../host/self.ts';
import { subfolder, type Folder, type Part } from './folder.ts';
import { layerParts } from './layer.ts';
import { licenceFiles, nameLicence } from './licence.ts';
import { withPluginFiles } from './plugin-files.ts';
import { PLUGIN_MANIFEST, pluginParts, readJson } from './plugin.ts';
import { partLabel, selectParts } from './select.ts';
import { skillParts } from './skills.ts';

export interface PackContent {
  shape: 'platform' | 'plugin' | 'skills';
  files: SourceFile[];
  licence?: string;
  findings: Finding[];
}

const PLATFORM_LAYER = /^(shared|groups\/[^/]+)$/;
const SHARED_SOURCE =
  /^shared\/(policy\.yaml|(rules|agents|lessons|mcp)\/[^/]+\.(mdc?|yaml)|skills\/[^/]+\/SKILL\.md)$/;
const PLUGIN_PART = /^(commands\/.*\.md|agents\/[^/]+\.md|hooks\/hooks\.json)$/;
const MOST_LISTED = 12;

/** The folders of the plugins that a marketplace holds itself. */
function marketplacePlugins(repo: Folder): string[] {
  const plugins = [readJson(repo, '.claude-plugin/marketplace.json').plugins].flat().filter(isRecord);
  const sources = plugins.map(({ source }) => source).filter((source) => typeof source === 'string');
  return [...new Set(sources.map((source) => source.replace(/^\.(\/|$)|\/$/g, '')))];
}

function packFolder(repo: Folder, path: string | undefined): string {
  if (path !== undefined) {
    if (subfolder(repo, path).paths.length > 0) return path;
    throw new ValoxError(`The repo has no folder "${path}".`, 'Give --path a folder from its root.');
  }
  if (repo.paths.includes(PLUGIN_MANIFEST)) return '';
  if (repo.paths.some((each) => SHARED_SOURCE.test(each))) return 'shared';
  const [first = '', ...others] = marketplacePlugins(repo);
  if (others.length === 0 || [first, ...others].includes('')) return others.length === 0 ? first : '';
  const listed = [first, ...others].slice(0, MOST_LISTED).join(', ') + (others.length >= MOST_LISTED ? ', ...' : '');
  throw new ValoxError(
    `The repo is a marketplace of ${others.length + 1} plugins.`,
    `Choose one with --path: ${listed}.`,
  );
}

function platformFindings(repo: Folder, path: string): Finding[] {
  const { config, findings } = parsePlatformConfig(repo.read([PLATFORM_CONFIG])[0]?.bytes);
  findings.push(...versionFindings(config, BUILD.version));
  if (hasErrors(findings))
    throw new ValoxError(`That platform's ${PLATFORM_CONFIG} rules this Valox out.`, undefined, findings);
  return (path === 'shared' ? config.groups : []).map(({ name }) =>
    warning('left-out', `Every project of that platform also takes its group ${name}, which is not part of shared/.`, {
      fix: `Add it as a pack of its own, with --path ${groupRoot(name)}.`,
    }),
  );
}

function withoutRepeats(parts: readonly Part[], findings: Finding[]): Part[] {
  const byId = new Map<string, Part>();
  for (const part of parts) {
    const id = foldName(partLabel(part));
    if (!byId.has(id)) byId.set(id, part);
    else findings.push(warning('left-out', `The pack has more than one ${partLabel(part)}. The first is taken.`));
  }
  return [...byId.values()];
}

/** `typed` holds the names in `--only` and `--except` that were given just now. */
export function readPack(repo: Folder, name: string, origin: PackOrigin, typed: readonly string[]): PackContent {
  const path = packFolder(repo, origin.path);
  const folder = subfolder(repo, path);
  const isPlugin = folder.paths.some((each) => each === PLUGIN_MANIFEST || PLUGIN_PART.test(each));
  const shape = PLATFORM_LAYER.test(path) ? 'platform' : isPlugin ? 'plugin' : 'skills';
  const { parts, findings } = {
    platform: () => ({ parts: layerParts(folder), findings: platformFindings(repo, path) }),
    plugin: () => pluginParts(folder, name),
    skills: () => ({ parts: skillParts(folder, ['skills'], name), findings: [] }),
  }[shape]();
  if (parts.length === 0)
    throw new ValoxError(
      `${origin.url} holds no skill, no Claude Code plugin and no platform's shared/.`,
      'Check --ref, or name its folder with --path. For rule files, use `valox import`.',
    );

  const { taken, findings: gone } = selectParts(parts, origin, typed);
  if (taken.length === 0)
    throw new ValoxError('--only and --except leave nothing of the pack.', 'Name more with --only.');
  const sources = withoutRepeats(taken, findings).flatMap((part) => part.files());
  const files = [
    ...(shape === 'plugin' ? withPluginFiles(sources, folder, name) : sources),
    ...licenceFiles([folder, repo]),
  ];
  const licence = nameLicence(
    files,
    shape === 'plugin' ? fields(readJson(folder, PLUGIN_MANIFEST)).license : undefined,
  );
  return { shape, files, licence, findings: [...findings, ...gone] };
}
