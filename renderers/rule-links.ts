// A rule is rendered in several folders, and its relative links must lead to their file from each.
import { posix } from 'node:path';
import { warning, type Finding } from '../core/findings.ts';
import { moveLinks, relativeLinks } from '../core/formats/links.ts';
import type { Rule } from '../core/sources/model.ts';
import { moveImports, relativeImports } from './markdown.ts';

/** Where a file or folder of the platform is in the repo. Undefined for one that is not delivered. */
export type FindDelivered = (platformPath: string) => string | undefined;

/** The path in the platform, or on this computer for the machine layer. */
function linkedSource({ origin }: Rule, target: string): string {
  return posix.join(posix.dirname(origin.path.replaceAll('\\', '/')), target).replace(/\/$/, '');
}

/** The rule as it must read in the repo's `folder`. */
export function withLinksFrom(folder: string, rule: Rule, find?: FindDelivered): Rule {
  const fromFolder = (path: string | undefined): string | undefined =>
    path && (posix.relative(`/${folder}`, `/${path}`) || '.') + (path.endsWith('/') ? '/' : '');
  const linked = moveLinks(rule.body, (target) => {
    // Earlier imports kept no folder, so a link may climb past the root, where it stops.
    if (rule.linkBase !== undefined) return fromFolder(posix.join(rule.linkBase, target));
    return rule.origin.layer === 'machine'
      ? linkedSource(rule, target)
      : fromFolder(find?.(linkedSource(rule, target)));
  });
  const imports = rule.linkBase === undefined ? [] : relativeImports(linked);
  const toRoot = '../'.repeat(folder.split('/').filter((part) => part && part !== '.').length);
  const body =
    imports.length === 0
      ? linked
      : moveImports(linked, (target) =>
          imports.includes(target)
            ? posix.join(toRoot, rule.linkBase ?? '', target).replace(/^(?!\.\.\/)/, './')
            : undefined,
        );
  return body === rule.body ? rule : { ...rule, body };
}

/** The paths in the platform that a rule links to. */
export function linkedSources(rule: Rule): string[] {
  return rule.linkBase === undefined ? relativeLinks(rule.body).map(({ target }) => linkedSource(rule, target)) : [];
}

export function undeliveredLinks(rule: Rule, find: FindDelivered): Finding[] {
  const missing = new Set(linkedSources(rule).filter((path) => find(path) === undefined));
  return [...missing].map((path) =>
    warning('link-not-delivered', `The rule links to ${path}, which does not reach this repo.`, {
      path: rule.origin.path,
      fix: 'Link to a rule, skill, subagent or script that the repo gets, or to a web address. For a file of the repo, add "links: repo".',
    }),
  );
}
