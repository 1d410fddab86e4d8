import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      git add --all
      git add ./
      git add -- .
      git add *
      git add -Av
      git ls-files -o | xargs git add
      git add :/
      git add -f .
      git stage .
      git add -A .
      git add src/a.ts .
      git add . ':!dist'
      git -C packages/api add .
      cd src && git add ..
      git add "$PWD"
      git init && git add .
      cd ../clone && git add .
      git status -s | awk '{print $2}' | xargs git add
    `,
    ...powershell`
      git add .\
      git add -A; git commit -m update
    `,
    ...cmd`
      git add . && git commit -m update
      git add *.*
    `,
  ],
  passes: [
    ...bash`
      git add src/
      git add -A src/cart
      git add -p
      git add -u
      git add -n .
      git add '*.ts'
      git add ../project/README.md
      git commit -am "Fix totals"
      git remote add origin ../shop.git
      git diff -- .
      cd "$(mktemp -d)" && git init -b main && touch a && git add -A
      git status -s && git add "$FILE"
      git status -s | grep test | cut -c4- | xargs git add
    `,
    ...powershell`
      git add .\src\App.tsx .editorconfig
    `,
    ...cmd`
      git add src\a.cs
    `,
  ],
} satisfies GuardTable;
