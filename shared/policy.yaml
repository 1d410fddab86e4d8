# What hooks enforce in every project. A project's own policy.yaml, and then the machine layer's, go on top of this one.

# "standard" stops what is plainly dangerous. "strict" also asks before new packages, deletes, pushes and new sites.
preset: standard

# For people who commit and push on the default branch.
# workflow: trunk

# Code that the agent changed must have passed its tests. The command is taken from the repo (package.json, Cargo.toml,
# go.mod and the like) unless the project sets `test-command`. Where none is known, these stay quiet.
gates:
  tests-before-stop: true
  tests-before-commit: true

# Each guard can be set to deny, ask, warn, observe or off. `valox guard explain` shows which one judges a command.
# guards:
#   force-push: deny
