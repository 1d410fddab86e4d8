import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git reset --hard
      git reset --hard origin/main
      git clean -xdf
      git checkout .
      git checkout src/cart.ts
      git checkout HEAD~1 -- src
      git checkout -f main
      git switch --discard-changes main
      git restore .
      git restore --staged --worktree src/a.ts
      git stash clear
      git branch -D spike
      git worktree remove --force ../spike
      git reflog expire --expire=now --all
      git filter-branch --tree-filter ls HEAD
      rm -rf .git
      git checkout src/components
      git checkout LICENSE
    `,
    ...powershell`
      git.exe reset --hard HEAD~2
    `,
    ...cmd`
      git checkout -- src\App.cs
    `,
  ],
  passes: [
    ...bash`
      git reset --soft HEAD~1
      git reset HEAD src/a.ts
      git restore -S .
      git checkout release/1.2
      git checkout v2.0.1
      git checkout -b hotfix origin/main
      git checkout --theirs package-lock.json
      git clean --dry-run -fd
      git stash pop
      git branch -d merged
      git revert HEAD
      git gc
      git checkout chore/upgrade-next.js
      git init /tmp/repro && git -C /tmp/repro reset --hard
    `,
    ...powershell`
      git switch -c fix/reset-hard
    `,
    ...cmd`
      git stash list
    `,
  ],
} satisfies GuardTable;
