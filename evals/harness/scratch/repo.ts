// Throwaway git repos that behave the same whatever the person's own git settings are.
import { join } from 'node:path';
import { appendFile, makeFolder } from '../../../host/files.ts';
import { git } from '../../../host/git/run.ts';

// A global hooksPath would otherwise be run here, and Valox's git hooks would be chained into it.
const CONFIG = `[user]
\tname = Valox
\temail = valox@localhost
[core]
\thooksPath = .git/hooks
\texcludesFile = .git/info/exclude
\tattributesFile = .git/info/attributes
\tautocrlf = false
\tsafecrlf = false
[commit]
\tgpgSign = false
[tag]
\tgpgSign = false
[maintenance]
\tauto = false
`;

export function initScratchRepo(folder: string): void {
  makeFolder(folder);
  git(folder, ['init', '--quiet', '--template=', '--initial-branch=main']);
  appendFile(join(folder, '.git/config'), CONFIG);
}

export function commitAll(folder: string, message: string, ...addOptions: string[]): void {
  git(folder, ['add', '--all', ...addOptions]);
  git(folder, ['commit', '--quiet', '--no-verify', '--allow-empty', '--file=-'], { input: message });
}
