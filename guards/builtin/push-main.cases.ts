import { asked, bash, cmd, mcp, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git push origin main
      git push -u origin master
      git push origin feature/cart:main
      git push origin HEAD:refs/heads/main
      git push origin :main
      git push origin --delete main
      git push --all origin
      git push origin feature/cart main
      git switch main && git merge feature/cart && git push
      git checkout main; git push origin HEAD
      git push --force-with-lease origin main
      for b in main develop; do git push origin $b; done
      git switch main && git push origin "$(git branch --show-current)"
    `,
    ...powershell`
      $branch = 'main'; git push origin $branch
    `,
    ...cmd`
      git checkout main && git push
    `,
    { shell: 'bash', command: 'git push', branch: 'main' },
    mcp('github', 'push_files', { branch: 'main' }),
  ],
  passes: [
    ...bash`
      git pull origin main
      git fetch origin main:main
      git rebase origin/main
      git push --dry-run origin main
    `,
    ...cmd`
      git merge main
    `,
    ...asked(
      ...bash`
      git push origin main:feature/cart
      git push origin maintenance
      git push origin fix/main
      git checkout main && git checkout -b fix/tax && git push
      git checkout main && git pull && git checkout - && git push
    `,
    ),
    ...asked({ shell: 'bash', command: 'git push --tags', branch: 'main' }),
  ],
} satisfies GuardTable;
