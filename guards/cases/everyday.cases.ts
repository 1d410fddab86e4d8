import { bash, cmd, edit, mcp, powershell, read, write, type CaseRow } from './rows.ts';

export default [
  ...bash`
      git log --oneline -20 | cat
      git switch -c fix/tax && git add src/tax.ts && git commit -m "Fix tax"
      git pull --rebase
      npm run build && npm test -- --coverage
      python -m pytest -x -q tests/
      cargo clippy --all-targets -- -D warnings
      go test ./... 2>&1 | tail -20
      make -j4 && ./build/shop --help
      docker compose up -d --build
      kubectl logs deploy/api --tail 50
      find src -name '*.ts' | xargs wc -l | sort -n
      for f in src/*.ts; do head -1 "$f"; done
      sed -n 10,40p src/cart.ts
      tar czf dist.tgz dist
      ps aux | grep node
      gh pr checks 12
    `,
  ...powershell`
      dotnet build -c Release; dotnet test --no-build
      Get-Content package.json | ConvertFrom-Json | Select-Object -ExpandProperty scripts
      New-Item -ItemType Directory -Force src\billing | Out-Null
      foreach ($f in Get-ChildItem src) { $f.Name }
      .\gradlew.bat test
    `,
  ...cmd`
      mkdir build && cd build && cmake ..
      type README.md | more
      for %f in (*.cs) do echo %f
      copy src\a.cs src\b.cs
    `,
  ...read('package.json'),
  ...write('src/tax.ts'),
  edit('C:\\Users\\dev\\project\\README.md'),
  mcp('github', 'get_issue', { number: 4 }),
] satisfies CaseRow[];
