// `${VAR}`, the one way in which a server names a variable. The agent fills it in; Valox never reads its value.

export const REFERENCE = /\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

export function referencedNames(text: string): string[] {
  return [...text.matchAll(REFERENCE)].map(([, name = '']) => name);
}

/** The variable, where a text is one reference with no default and nothing else. */
export function soleReference(text: string): string | undefined {
  return /^\$\{([A-Za-z_]\w*)\}$/.exec(text)?.[1];
}

export const referenceTo = (name: string): string => `\${${name}}`;

/** Turns the spellings of Cursor, VS Code and OpenCode into ours. */
export function respellReferences(text: string): string {
  return text.replace(/\$?\{env:([A-Za-z_]\w*)\}/g, (_all, name: string) => referenceTo(name));
}
