import { bash, cmd, mcp, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      gh pr create --fill
      gh pr new -t "Fix" -b "Body"
      gh -R acme/shop pr create --draft
      gh api repos/acme/shop/pulls -f head=a -f base=main
      glab mr create --yes
      git push -o merge_request.create
      az repos pr create --title Fix
    `,
    ...powershell`
      gh.exe pr create --title 'Fix' --body 'Body'
    `,
    ...cmd`
      gh pr create -f
    `,
    mcp('github', 'create_pull_request'),
    mcp('gitlab', 'createMergeRequest'),
  ],
  passes: [
    ...bash`
      gh pr view 12
      gh pr list --search create
      gh pr create --help
      gh pr create --web
      gh api repos/acme/shop/pulls
      gh issue create -t "pr create fails"
    `,
    mcp('github', 'create_pull_request_review'),
    mcp('github', 'list_pull_requests'),
  ],
} satisfies GuardTable;
