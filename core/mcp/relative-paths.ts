import { isLocal, type Connection } from './model.ts';

const DOTTED = /^\.{1,2}([\\/]|$)|^\.[\w-]+([\\/.]|$)/;
const FILE = /^\w[\w ./\\-]*\.([cm]?[jt]s|py|rb|php|sh|ps1|jar|dll|json|ya?ml|toml|db|sqlite3?)$/;
const PROGRAM_IN_FOLDER = /^\w[\w.-]+[\\/]/;

/** Agents start a server in the session's folder. This is true of one that would not find its files from a subfolder. */
export function needsRepoRoot(connection: Connection): boolean {
  if (!isLocal(connection)) return false;
  const { command, args, env, cwd } = connection;
  const words = [command, ...args.map((arg) => arg.replace(/^--?[\w-]+=/, '')), ...Object.values(env)];
  return (
    cwd !== undefined || PROGRAM_IN_FOLDER.test(command) || words.some((word) => DOTTED.test(word) || FILE.test(word))
  );
}
