// The checks that look at one source file at a time.
import { posix } from 'node:path';
import { error, warning, type Finding } from '../../core/findings.ts';
import { parseFrontMatter, type FrontMatter } from '../../core/formats/front-matter.ts';
import { findNodes, markdownProblem } from '../../core/formats/markdown.ts';
import { findSecrets, NO_EXCEPTIONS, type Exceptions } from '../../core/secrets/scan.ts';
import { markdownStem } from '../../core/sources/names.ts';
import { decodeText, utf16Encoding, isBinary } from '../../core/text.ts';
import { namesAFile, findReferences, type Reference } from '../references.ts';
import { characterFindings } from './characters.ts';

export const LONGEST_RULE_LINES = 80;
const LONGEST_SKILL_LINES = 500;
const LONGEST_SKILL_DESCRIPTION = 1024;

const LAYER = '^(?:shared|(?:groups|consumers)/[^/]+)';
const RULE = new RegExp(`${LAYER}/rules/`);
const SKILL = new RegExp(`${LAYER}/skills/([^/]+)/SKILL\\.md$`);
const PROSE = new RegExp(`${LAYER}/(rules|skills|agents|lessons)/`);
const SCENARIO = new RegExp(`${LAYER}/evals/`);
const TEXT_FILE = /\.(md|mdc|markdown|txt|ya?ml|json|[cm]?[jt]s|sh|py|ps1)$/i;

/** Whether a path from the platform's root is a file or folder there. */
export type PathTest = (path: string) => boolean;

export const countLines = (body: string): number => body.split('\n').length - 1;

function lengthFindings({ body }: FrontMatter, path: string, most: number, fix: string): Finding[] {
  const lines = countLines(body);
  return lines > most
    ? [warning('too-long', `The text has ${lines} lines. Past ${most}, agents follow it less well.`, { path, fix })]
    : [];
}

function skillFindings(document: FrontMatter, name: string, path: string): Finding[] {
  const findings = lengthFindings(document, path, LONGEST_SKILL_LINES, 'Move detail into side files.');
  const refused = (what: string, fix: string): Finding =>
    warning('unportable-skill', `Some agents refuse a skill whose ${what}.`, { path, fix });
  if (name.length > 64 || !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name))
    findings.push(refused('name is not at most 64 lower-case letters, digits and hyphens', 'Rename its folder.'));
  const { description } = document.data;
  if (typeof description === 'string' && description.length > LONGEST_SKILL_DESCRIPTION)
    findings.push(refused(`description is longer than ${LONGEST_SKILL_DESCRIPTION} characters`, 'Shorten it.'));
  return findings;
}

function importFindings({ target, line }: Reference, path: string): Finding[] {
  const details = { path, line, fix: `Put it in backticks: \`@${target}\`.` };
  if (namesAFile(target))
    return [
      error('accidental-import', `Claude Code reads "@${target}" as an import; the other agents do not.`, details),
    ];
  return target.includes('/')
    ? [warning('accidental-import', `Claude Code will import "@${target}" if such a file exists.`, details)]
    : [];
}

function deadLink({ target, line }: Reference, path: string): Finding {
  const fix = RULE.test(path)
    ? 'Correct it. If the rule links to files of the wired repo, add "links: repo" to its front matter.'
    : 'Correct it, or add the file.';
  return error('dead-link', `The link to "${target}" leads nowhere.`, { path, line, fix });
}

function markdownFindings(text: string, path: string, has: PathTest): Finding[] {
  const document = parseFrontMatter(text, path);
  const problem = markdownProblem(document.body);
  if (problem) {
    // A skill's reference pages may well be that long; what agents are always sent may not.
    const report = RULE.test(path) || SKILL.test(path) ? error : warning;
    return [
      report('too-large', `The file ${problem}. The check of its links was NOT RUN.`, { path, fix: 'Split it.' }),
    ];
  }
  const inFile = (reference: Reference): Reference => ({ ...reference, line: reference.line + document.bodyLine - 1 });
  const { links, imports } = findReferences(document.body);
  const pointsIntoRepo = String(document.data.links).startsWith('repo');
  const findings = (pointsIntoRepo ? [] : links)
    .filter(({ target }) => !has(posix.join(posix.dirname(path), target).replace(/\/$/, '')))
    .map((link) => deadLink(inFile(link), path));

  const skill = SKILL.exec(path)?.[1];
  if (skill) findings.push(...skillFindings(document, skill, path));
  if (!RULE.test(path)) return findings;
  return [
    ...findings,
    ...imports
      .filter(({ target }) => !pointsIntoRepo || !/^\.\.?\//.test(target))
      .flatMap((each) => importFindings(inFile(each), path)),
    ...lengthFindings(document, path, LONGEST_RULE_LINES, 'Split it, or move the detail into a skill.'),
  ];
}

function conflictFindings(text: string, path: string): Finding[] {
  const start = text.search(/^<{7} /m);
  if (start < 0 || !/^>{7} /m.test(text)) return [];
  const isExample = findNodes(text, 'code').some(
    ({ position }) => (position?.start.offset ?? 0) < start && start < (position?.end.offset ?? 0),
  );
  if (isExample) return [];
  const details = { path, line: countLines(text.slice(0, start)) + 1, fix: 'Finish the merge.' };
  return [error('merge-conflict', 'The file holds an unresolved merge conflict.', details)];
}

/** `path` is from the platform's root. Binary files, such as a skill's images, have no text to check. */
export async function fileFindings(
  path: string,
  bytes: Uint8Array,
  has: PathTest,
  exceptions: Exceptions = NO_EXCEPTIONS,
): Promise<Finding[]> {
  if (isBinary(bytes) && !utf16Encoding(bytes) && !TEXT_FILE.test(path)) return [];
  const text = decodeText(bytes);
  return [
    ...characterFindings(text, path),
    // A scenario may plant a fake secret for the agent to find.
    ...(await findSecrets(text, path, exceptions)).map(({ finding }): Finding =>
      SCENARIO.test(path) ? { ...finding, severity: 'warning' } : finding,
    ),
    ...conflictFindings(text, path),
    ...(PROSE.test(path) && markdownStem(path) ? markdownFindings(text, path, has) : []),
  ];
}
