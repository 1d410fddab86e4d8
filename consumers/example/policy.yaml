# The policy of the project named "example", a small web shop. It goes on top of shared/policy.yaml.
# To start a project of your own, copy this folder to consumers/<your repo's name>/.

gates:
  # Any one of these counts as the test run.
  test-command: [npm test, npm run test:ci]
  # Edits here need no test run, just as edits to documentation need none.
  ignore: ["public/images/**"]

# This project's own way to deploy. It is refused until a person arms `deploy`, and then still asks.
capabilities:
  deploy:
    commands: [npm run ship]
