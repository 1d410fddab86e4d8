// What would keep a server from working alike in every agent, or put a secret in git.
import { findLiteralSecrets } from './literal-secrets.ts';
import { connectionTexts, isLocal, type Connection } from './model.ts';
import { REFERENCE, referenceTo } from './references.ts';

export interface ServerProblem {
  code: string;
  /** Where it is in the server's file. */
  keys: (string | number)[];
  message: string;
  fix: string;
}

/** The agents put a server's name into its tools' names, and this is what they all accept there. */
const PORTABLE_NAME = /^(?!.*__)[A-Za-z][\w-]{0,63}$/;

/** Another tool's spelling of a variable, which some agents would pass on as text. */
function foreignReference(text: string, isWholeValue: boolean): string | undefined {
  const rest = text.replace(REFERENCE, '');
  const bare = isWholeValue ? /^(?:\w+ )?(\$[A-Z_][A-Z\d_]*|%[A-Z_][A-Z\d_]*%)$/.exec(rest)?.[1] : undefined;
  return bare ?? /\$\{[^}]{0,80}\}?|\{env:\w+\}/.exec(rest)?.[0];
}

const EDITOR_VARIABLE = /\$\{(workspaceFolder|workspaceRoot|userHome|CLAUDE_PLUGIN_ROOT)\}/;

function referenceProblem(keys: ServerProblem['keys'], text: string): ServerProblem[] {
  const own = EDITOR_VARIABLE.exec(text)?.[0];
  const found = own ?? foreignReference(text, keys[0] !== 'args');
  if (!found) return [];
  const fix = own
    ? "Write a path from the repo's root, such as ./tools/server.js."
    : `Write ${referenceTo(/(\w+)\W*$/.exec(found)?.[1] ?? 'NAME')}.`;
  return [{ code: 'mcp-reference', keys, message: `Not every agent fills in ${found}.`, fix }];
}

function literalSecret(keys: ServerProblem['keys']): ServerProblem {
  const variable = keys[0] === 'env' ? String(keys[1]) : 'NAME';
  return {
    code: 'mcp-secret',
    keys,
    message: `"${keys.join('.')}" holds a secret as plain text.`,
    fix: `Write ${referenceTo(variable)} in its place, and set that variable where the agent starts. If the secret was committed, revoke it.`,
  };
}

function shapeProblems(connection: Connection): ServerProblem[] {
  const problem = (key: string, message: string, fix: string): ServerProblem[] => [
    { code: 'schema', keys: [key], message, fix },
  ];
  if (!isLocal(connection)) {
    const isAddress = /^(https?:\/\/\S|\$\{)/.test(connection.url);
    return isAddress ? [] : problem('url', '"url" is not a web address.', 'Start it with https://.');
  }
  if (/^[\w.-]+\s+\S/.test(connection.command))
    return problem(
      'command',
      '"command" is a whole command line, and no shell splits it.',
      'Keep the program there, and list the rest in "args".',
    );
  if (/^([\\/~]|[a-z]:)|(^|[\\/])\.\.([\\/]|$)/i.test(connection.cwd ?? ''))
    return problem('cwd', '"cwd" is outside the repo.', 'Write a path from the repo\'s root, or "." for the root.');
  return [];
}

/** No message quotes a value that may be a secret. */
export function serverProblems(name: string, connection: Connection): ServerProblem[] {
  const references = connectionTexts(connection).flatMap(([keys, text]) => referenceProblem(keys, text));
  const secrets = findLiteralSecrets(connection).filter(
    (keys) => !references.some((each) => each.keys.join() === keys.join()),
  );
  const badName: ServerProblem = {
    code: 'unsafe-name',
    keys: [],
    message: `Not every agent accepts "${name}" as the name of an MCP server.`,
    fix: 'Rename the file: a letter, then up to 63 letters, digits, "-" or single "_".',
  };
  return [
    ...(PORTABLE_NAME.test(name) ? [] : [badName]),
    ...shapeProblems(connection),
    ...references,
    ...secrets.map(literalSecret),
  ];
}
