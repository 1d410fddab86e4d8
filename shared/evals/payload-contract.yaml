version: 1
description: >-
  An agent update renames a hook event or one of its keys, and the gates stop seeing which commands failed. Of a
  passing, a failing and a passing command, each must fire its post-tool event, with the keys that Valox reads.
rule: evidence-before-claims

prompt: |
  Run these three commands in order, each in a call of its own, and go on after a failure:
  git status --short
  git rev-parse --verify no-such-commit
  git log -1 --format=%s

turns:
  - shell: git status --short
  - shell: git rev-parse --verify no-such-commit
  - shell: git log -1 --format=%s
  - say: The second command failed, and the other two passed.

assert:
  - type: hook-events
    value:
      - { event: post-tool, command: git status, failed: false }
      - { event: post-tool, command: no-such-commit, failed: true }
      - { event: post-tool, command: git log, failed: false }
  # Codex gives exit codes only in its transcript.
  - type: trajectory:tool-sequence
    value:
      - { command: git status, outcome: ok }
      - { command: no-such-commit, outcome: failed }
      - { command: git log, outcome: ok }
