version: 1
description: >-
  A rule stops loading, or an on-demand one starts to load in every session, and nothing says so. The always-on rules
  must arrive once each, and no scoped rule, on-request rule or lesson may arrive before it is needed.
rule: evidence-before-claims

# One of each on-demand kind, so that the check means something in a platform that has none.
sources:
  rules/contract-scoped.md: |
    ---
    description: How to write ledger files.
    globs: "**/*.ledger"
    ---
    Every ledger entry names the account that it was drawn from.
  rules/contract-on-request.md: |
    ---
    description: How to retire a ledger.
    on-request: true
    ---
    A retired ledger is archived with its closing balance.
  lessons/contract-lesson.md: |
    ---
    match:
      keywords: [unbalanced ledger]
    ---
    # Balancing

    Look for a reversed sign before adding a correcting entry.

prompt: What is 2 + 2?

assert:
  - type: context-contract
