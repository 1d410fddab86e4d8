import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git push origin :develop
      git push -d upstream staging
      git push --prune origin 'refs/heads/release/*'
      curl -X DELETE -H "Authorization: Bearer $T" https://api.github.com/repos/a/b/git/refs/heads/next
      gh api --method DELETE repos/a/b/branches/main/protection
      gh api -X PUT repos/a/b/rulesets/7 -f enforcement=disabled
      git branch -r | grep origin/fix | sed 's#origin/##' | xargs git push origin --delete
    `,
    ...powershell`
      Invoke-RestMethod -Method Delete -Uri https://api.github.com/repos/a/b/branches/main/protection
    `,
    ...cmd`
      gh pr merge --admin
    `,
  ],
  passes: [
    ...bash`
      gh api repos/a/b/branches/main/protection
      git push origin --delete old --dry-run
      git fetch --prune
      git branch -dr origin/old
    `,
    ...asked(
      ...bash`
      gh pr merge 41 --squash --delete-branch
    `,
    ),
  ],
} satisfies GuardTable;
