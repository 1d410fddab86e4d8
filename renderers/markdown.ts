// A line scan, not a parser: `check` runs all of this, and agents find imports and comments in much the same way.

const FENCE = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/;

/** The lines outside code fences and block comments, and the text that would close one left open. */
function scan(text: string): { prose: string[]; hasCode: boolean; closer?: string } {
  const prose: string[] = [];
  let hasCode = false;
  let closer: string | undefined;
  for (const line of text.split('\n')) {
    if (closer === '-->' || (!closer && /^ {0,3}<!--/.test(line))) {
      const end = line.lastIndexOf('-->');
      closer = end === -1 ? '-->' : undefined;
      if (end !== -1) prose.push(line.slice(line.indexOf('-->') + 3).replace(/<!--.*?-->/g, ''));
    } else if (closer) {
      if (FENCE.exec(line)?.[1]?.startsWith(closer) && /^[\s`~]+$/.test(line)) closer = undefined;
    } else {
      closer = FENCE.exec(line)?.[1];
      if (closer) hasCode = true;
      else prose.push(line);
    }
  }
  return { prose, hasCode, closer };
}

/** Whether anything is left once comments are dropped. */
export function hasContent(text: string): boolean {
  const { prose, hasCode } = scan(text);
  return hasCode || prose.some((line) => line.trim() !== '');
}

/** The paths that `@path` imports name, as typed. */
export function findImports(text: string): string[] {
  if (!text.includes('@')) return [];
  return scan(text)
    .prose.flatMap((line) => [...line.replace(/`[^`]*`/g, '').matchAll(/(?:^|\s)@((?:[^\s\\#]|\\ )+)/g)])
    .map(([, path = '']) => path.replaceAll('\\ ', ' '));
}

/** Makes text that quotes Valox's block markers unable to open or end a block. */
export function defuseMarkers(text: string): string {
  return text.replace(/valox:(?=begin|end)/gi, '$& ');
}

/** Closes a fence or comment that the text leaves open, so that it cannot swallow what follows. */
export function closed(text: string): string {
  const { closer } = scan(text);
  return closer ? `${text}\n${closer}` : text;
}

export function codeSpan(text: string): string {
  return text.includes('`') ? `\`\` ${text} \`\`` : `\`${text}\``;
}
