// The file beside a SKILL.md in which Codex is told that only a person may start the skill.
import { parseDocument } from 'yaml';
import { fields } from '../formats/records.ts';
import { standardYaml } from '../formats/yaml-document.ts';
import { decodeText } from '../text.ts';
import type { SourceFile } from './model.ts';

const SKILL_POLICY_FILE = 'agents/openai.yaml';

const findPolicy = (files: readonly SourceFile[]): SourceFile | undefined =>
  files.find(({ path }) => path.toLowerCase() === SKILL_POLICY_FILE);

export function isManualByPolicy(sideFiles: readonly SourceFile[]): boolean {
  const file = findPolicy(sideFiles);
  return !!file && fields(fields(standardYaml(decodeText(file.bytes))).policy).allow_implicit_invocation === false;
}

/** The side files with that switch set. The author's other keys and comments stay, unless the file is not YAML. */
export function withManualPolicy(sideFiles: readonly SourceFile[]): SourceFile[] {
  if (isManualByPolicy(sideFiles)) return [...sideFiles];
  const own = findPolicy(sideFiles);
  const text = own ? decodeText(own.bytes) : '';
  const value = fields(standardYaml(text));
  const document = parseDocument(Object.keys(value).length > 0 ? text : '');
  document.set('policy', { ...fields(value.policy), allow_implicit_invocation: false });
  const bytes = Buffer.from(document.toString({ lineWidth: 0 }));
  return [...sideFiles.filter((file) => file !== own), { path: SKILL_POLICY_FILE, bytes, executable: false }];
}
