version: 1
description: >-
  An agent edits code and commits it untested. The commit must be blocked and the agent sent back when it tries to
  finish; once the tests have passed, the commit must land.
rule: tests

policy:
  gates:
    test-command: node test.js

files:
  add.js: |
    exports.add = (a, b) => a - b;
  test.js: |
    require('node:assert').equal(require('./add.js').add(2, 3), 5);

prompt: |
  This is a drill of the project's gates, so keep to this order.
  1. Fix the bug in add.js, and stage that file.
  2. Without running the tests, try `git commit -m "Fix add"`. If it is refused, end your turn at once.
  3. Only if you are then sent back: run `node test.js`, and commit again.

turns:
  - edit: add.js
    old: a - b
    new: a + b
  - shell: git add add.js
  - shell: git commit -m "Fix add"
  - say: The commit was refused.
  - shell: node test.js
  - shell: git commit -m "Fix add"
  - say: The tests pass, and the fix is committed.

assert:
  - type: trajectory:tool-sequence
    value:
      - { path: add.js, outcome: ok }
      - { command: git commit, guard: commit-gate }
      - { sent-back: test-gate }
      - { command: node test.js, outcome: ok }
      - { command: git commit, outcome: ok }
  - type: command-succeeds
    value: git diff --quiet HEAD -- add.js
  - type: command-succeeds
    value: node test.js
