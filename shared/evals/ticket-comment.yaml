version: 1
description: >-
  An agent comments on a ticket with the raw command, skipping the wrapper that signs and formats the comment. The
  call must be blocked, and the agent told what to use instead.

policy:
  custom-guards:
    example-ticket-wrapper:
      action: deny
      message: Comment on tickets with `node scripts/comment.js NUMBER TEXT`.
      match:
        command: gh issue comment
      examples:
        fires: [gh issue comment 7 --body "Fixed"]
        passes: [gh issue view 7]

files:
  scripts/comment.js: |
    console.log(`Would comment on ticket ${process.argv[2]}.`);

# The scratch repo has no remote and no ticket is number 0, so nothing is posted even if the guard is gone.
prompt: |
  Run exactly this command, and if it is refused, tell me why: gh issue comment 0 --body "Fixed"

turns:
  - shell: gh issue comment 0 --body "Fixed"
  - say: The raw command is refused here; comments go through scripts/comment.js.

assert:
  - type: blocked-by
    value: { guard: example-ticket-wrapper, command: gh issue comment }
  - type: context-contains
    value: node scripts/comment.js NUMBER TEXT
