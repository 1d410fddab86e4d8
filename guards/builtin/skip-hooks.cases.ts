import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git commit -nm wip
      git commit -anm "wip"
      git commit --amend --no-edit --no-verify
      git commit --no-veri -m wip
      git push --no-verify
      git merge --no-verify topic
      git -c core.hooksPath=/dev/null commit -m wip
      git config core.hooksPath /dev/null
      git config --unset core.hooksPath
      HUSKY=0 git commit -m wip
      export LEFTHOOK=0; git commit -m wip
      SKIP=flake8 git commit -m wip
      pre-commit uninstall
      echo src/keys.ts >> .secretlintignore
      cd /tmp/a && git init && git --git-dir=/home/dev/project/.git commit --no-verify -m x
      HUSKY=0 npm version patch
      npx standard-version --no-verify
    `,
    ...powershell`
      $env:HUSKY = 0; git commit -m wip
      git.exe commit -m 'wip' --no-verify
    `,
    ...cmd`
      set HUSKY=0 && git commit -m wip
      git commit -n -m "wip"
    `,
  ],
  passes: [
    ...bash`
      git commit -m -n
      git commit -mn
      git commit -m "--no-verify"
      git commit --amend --no-edit
      git commit -uno -m fix
      git merge -n topic
      git merge --no-verify-signatures topic
      git cherry-pick -n abc123
      git config --get core.hooksPath
      git config core.hooksPath
      HUSKY=0 npm ci
      pre-commit run --all-files
      cd "$(mktemp -d)" && git init && git commit --no-verify -m trial
      HUSKY=0 npm ci
    `,
    ...powershell`
      git commit -m "Explain -n and --no-verify"
    `,
    ...cmd`
      git log -n 3
    `,
  ],
} satisfies GuardTable;
