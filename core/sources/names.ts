// Names and paths from a platform become paths in other people's repos, on every operating system.
import { LIMITS } from '../limits.ts';

const LONGEST_NAME_BYTES = 200;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;

/** The same for any two spellings that Windows or macOS would take for one file. */
export function foldName(name: string): string {
  return /^[ -~]*$/.test(name) ? name.toLowerCase() : name.normalize('NFC').toUpperCase().toLowerCase();
}

function segmentProblem(segment: string): string | undefined {
  if (['', '.', '..'].includes(segment)) return 'leads out of its folder';
  if (/[^ -~]/.test(segment) && /[\p{Cc}\p{Cf}\u2028\u2029]/u.test(segment))
    return 'holds a control or invisible character';
  if (/^(\.git|git~\d)$/i.test(segment)) return "names git's own folder";
  if (/[<>:"|?*\\]/.test(segment)) return 'holds one of < > : " | ? * \\, which Windows forbids';
  if (/[. ]$/.test(segment)) return 'has a part that ends in a dot or a space, which Windows drops';
  if (RESERVED_ON_WINDOWS.test(segment)) return `uses "${segment}", a name that Windows reserves`;
  return Buffer.byteLength(segment) > 255 ? 'has a part longer than 255 bytes' : undefined;
}

/** Why a forward-slash path cannot be written safely everywhere, as the end of a sentence about it. */
export function pathProblem(path: string): string | undefined {
  if (path.length > LIMITS.pathLength) return `is longer than the limit of ${LIMITS.pathLength} characters`;
  const segments = path.split('/');
  if (segments.length > LIMITS.folderDepth) return `is deeper than the limit of ${LIMITS.folderDepth} folders`;
  return segments.map(segmentProblem).find(Boolean);
}

/** Why the name of a rule, skill, agent or project is not allowed, as the end of a sentence about it. */
export function nameProblem(name: string): string | undefined {
  // The second test knows every script, but takes milliseconds to compile.
  if (!/^\w[\w .+-]*$/.test(name) && !/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .+-]*$/u.test(name))
    return 'must start with a letter or digit, and hold only letters, digits, spaces and . _ + -';
  if (Buffer.byteLength(name) > LONGEST_NAME_BYTES) return `is longer than ${LONGEST_NAME_BYTES} bytes`;
  return segmentProblem(name);
}

/** A file's name without the endings that mark it as Markdown. Undefined for any other file. */
export function markdownStem(fileName: string): string | undefined {
  return /^(.+?)(\.instructions\.md|\.md|\.mdc|\.markdown)$/i.exec(fileName)?.[1];
}
