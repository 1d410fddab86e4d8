// The licences of the libraries in a bundle, which ask that their notices travel with every copy.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const COPYRIGHT_LINE = /^\W*(copyright (\(c\)|©|\d{4}).*|\(c\) \d{4}.*)$/gim;
const TITLE_LINE = /^\W*(the )?(MIT|ISC) licen[cs]e( \(MIT\))?\W*$/gim;

/** The packages that contributed code to one output of an esbuild metafile. */
export function packagesIn({ inputs }) {
  return Object.entries(inputs).flatMap(
    ([file, { bytesInOutput }]) => (bytesInOutput > 0 && PACKAGE_FOLDER.exec(file)) || [],
  );
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((each) => /^(licen[cs]e|copying)/i.test(each));
  if (!file && !license) throw new Error(`${name} has no licence, so it cannot be bundled.`);
  const text = file ? readFileSync(join(folder, file), 'utf8').replaceAll('\r', '') : '';
  const holders = [...text.matchAll(COPYRIGHT_LINE)].map(([, line]) => line.trim());
  return {
    heading: `${name} ${version}: ${holders.join('; ') || (author?.name ?? author ?? 'its authors')}`,
    terms: text.replace(COPYRIGHT_LINE, '').replace(TITLE_LINE, '').trim() || `Licensed under ${license}.`,
  };
}

/** Each package's copyright line, above its terms. Packages with the same terms share one copy of them. */
export function notices(root, folders) {
  const groups = new Map();
  for (const { heading, terms } of [...new Set(folders)].sort().map((folder) => noticeOf(join(root, folder)))) {
    const wording = terms.toLowerCase().replace(/\W/g, '');
    if (!groups.has(wording)) groups.set(wording, { headings: new Set(), terms });
    groups.get(wording).headings.add(heading);
  }
  const sections = [...groups.values()].map(({ headings, terms }) => `${[...headings].join('\n')}\n\n${terms}`);
  return `${sections.join('\n\n---\n\n')}\n`;
}
