// Writes a project's settings into its project.yaml, and keeps what a person wrote there.
import { isMap, parseDocument } from 'yaml';
import type { AgentId } from '../../../core/agents.ts';
import { PROJECT_CONFIG } from '../../../core/sources/layers.ts';
import type { Layer } from '../../../core/sources/model.ts';
import { readProjectConfig } from '../../../core/sources/project-config.ts';
import { editText } from '../../../core/text.ts';
import { editYamlList } from '../../groups/yaml-list.ts';

export interface ProjectSettings {
  /** Those to add. */
  groups: string[];
  exclude: string[];
  withhold: Partial<Record<AgentId, string[]>>;
  /** It gets no rule or skill, and that is no mistake. */
  policyOnly: boolean;
}

const WITHHOLD_NOTE = ' These agents did not get these sources in this repo. Delete a name to give it to them.';

const isSameSet = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((each) => b.includes(each));

function withOtherKeys(text: string, withhold: [string, string[]][], policyOnly: boolean): string {
  const document = parseDocument(text.trim() ? text : '{}');
  if (isMap(document.contents)) document.contents.flow = false;
  for (const [agent, names] of withhold) {
    if (names.length === 0) document.deleteIn(['withhold', agent]);
    else if (document.has('withhold')) document.setIn(['withhold', agent], document.createNode(names, { flow: true }));
    else {
      const key = Object.assign(document.createNode('withhold'), { commentBefore: WITHHOLD_NOTE });
      document.set(key, document.createNode({ [agent]: document.createNode(names, { flow: true }) }));
    }
  }
  const left = document.get('withhold');
  if (isMap(left) && left.items.length === 0) document.delete('withhold');
  if (policyOnly) document.set('policy-only', true);
  else document.delete('policy-only');
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 }).replace(/^\{\}\n$/, '');
}

/** Undefined when the file says so already. A project with no folder gets a file in any case, so that the platform lists it. */
export function revisedProjectFile(project: Layer, settings: ProjectSettings): Uint8Array | undefined {
  const saved = project.files.find(({ path }) => path === PROJECT_CONFIG)?.bytes;
  const config = readProjectConfig(project);
  const excluded = config.exclude.map(({ name }) => name);
  const withhold = Object.entries(settings.withhold).filter(
    ([agent, names]) => !isSameSet(names, config.withhold[agent as AgentId]?.map(({ name }) => name) ?? []),
  );
  let bytes = project.files.length > 0 ? saved : Buffer.from('version: 1\n');
  if (settings.groups.length > 0) bytes = editYamlList(bytes, 'groups', { add: settings.groups });
  if (!isSameSet(excluded, settings.exclude))
    bytes = editYamlList(bytes, 'exclude', {
      add: settings.exclude,
      remove: excluded.filter((name) => !settings.exclude.includes(name)),
    });
  if (withhold.length > 0 || settings.policyOnly !== config.policyOnly)
    bytes = editText(bytes ?? Buffer.alloc(0), (text) => withOtherKeys(text, withhold, settings.policyOnly));
  return bytes === saved ? undefined : bytes;
}
