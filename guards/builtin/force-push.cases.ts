import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git push --force
      git push -uf origin feature/cart
      git push origin feature/cart -f
      git push origin +HEAD:feature/cart
      git push --mirror backup
      git -c user.name=x -C ../other push --force
      git push --force-with-lease --force
      git add a.ts && git commit -m wip && timeout 60 git push -f
      F=--force; git push $F
      sh -c 'git push --force origin feature/cart'
      ship() { git push -f; }; ship
      /usr/bin/git push origin "+feature/cart"
      gh repo sync acme/fork --force
      gh api -X PATCH repos/acme/shop/git/refs/heads/topic -F force=true -f sha=abc
    `,
    ...powershell`
      & "C:\Program Files\Git\cmd\git.exe" push -f
      git commit -m fix; if ($?) { git push --force }
      wsl git push --force
    `,
    ...cmd`
      cd web && git push -f origin feature/cart
      cmd /c "git push --force"
    `,
  ],
  passes: [
    ...bash`
      git commit -m "never git push --force"
      git fetch --force origin
      git push --force --dry-run
      git push --help
      git tag -f nightly
      echo "git push -f" > docs/never.txt
    `,
    ...powershell`
      Write-Host "git push --force"
    `,
    ...cmd`
      echo git push --force
    `,
    ...asked(
      ...bash`
      git push --follow-tags
      git push origin fix/force-reload
      git push -o ci.skip origin feature/a+b
    `,
    ),
  ],
} satisfies GuardTable;
