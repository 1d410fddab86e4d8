import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      rm README.md
      unlink src/a.ts
      rmdir docs/old
      shred -u notes.txt
      git rm -r src/legacy
      for f in src/*.bak; do rm "$f"; done
      find src -name '*.orig' -exec rm {} \;
      truncate -s 0 data/orders.csv
      npx rimraf src/old
      rsync -a --delete empty/ src/
      node -e "require('fs').rmSync('src/old', {recursive: true})"
      python3 -c "import os; os.remove('src/a.py')"
      docker rm -f shop-db
      psql -c "DELETE FROM orders WHERE id = 4"
      : > src/index.ts
      cat /dev/null > src/index.ts
      gio trash docs/a.md
      > src/index.ts
      docker run --rm -v ./data:/d alpine rm /d/orders.csv
      echo -n > data/orders.csv
      conda env remove -n ml
      python -c "import glob, os; list(map(os.remove, glob.glob('data/*.csv')))"
      python -c "from os import remove; remove('a.md')"
      python -c "import pathlib; pathlib.Path('old').rmdir()"
    `,
    ...powershell`
      del src\old.ts
      Get-ChildItem docs\*.md | Remove-Item
      Clear-Content data\orders.csv
      [System.IO.File]::Delete('src\old.ts')
      Get-ChildItem logs | ForEach-Object Delete
    `,
    ...cmd`
      erase src\old.cs
      rd /s /q src\legacy
    `,
    { tool: 'delete', path: '/home/dev/project/src/a.ts' },
  ],
  passes: [
    ...bash`
      mv src/a.ts src/b.ts
      git mv src/a.ts src/b.ts
      git rm --cached notes.txt
      echo x > /tmp/probe.txt && rm /tmp/probe.txt
      d=$(mktemp -d); rm -rf "$d"
      npm rm left-pad
      man rm
      : > /tmp/run.log
      truncate -s 64M test.img
      python -c "import shutil, tempfile; d = tempfile.mkdtemp(); shutil.rmtree(d)"
    `,
    ...powershell`
      Remove-Variable total
      Remove-Item Env:\DEBUG
      Rename-Item a.txt b.txt
    `,
    ...cmd`
      ren a.txt b.txt
    `,
  ],
} satisfies GuardTable;
