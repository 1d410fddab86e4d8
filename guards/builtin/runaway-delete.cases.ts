import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      ls -A | grep -v README.md | xargs rm -rf
      rm -rf $PREFIX/usr
      rm -rf "$ROOT/$NAME"
      find "$LOGS/" -type f -delete
      find $LOGS -type f -delete
      find $(cat folder.txt) -mindepth 1 -exec rm -rf {} +
      cd out && make; rm -rf ./*
      cd $STAGE && rm -rf *
      find . -mindepth 1 -not -name '.git' -not -name README.md -delete
      for f in *; do [ "$f" = keep.txt ] || rm -rf "$f"; done
      find . -maxdepth 1 ! -name . ! -name LICENSE -exec rm -rf {} +
    `,
    ...powershell`
      Remove-Item "$env:BUILD_ROOT\*" -Recurse
      Set-Location D:\stage; Remove-Item * -Recurse -Force
      gci | ? { $_.Name -ne 'README.md' } | ri -Recurse -Force
      Remove-Item * -Exclude *.sln -Recurse
    `,
    ...cmd`
      rd /s /q "%OUTDIR%\"
      del /s /q %TARGET%\*
    `,
  ],
  passes: [
    ...bash`
      mkdir -p /tmp/w; cd /tmp/w; rm -rf *
    `,
    ...asked(
      ...bash`
      [ -n "$OUT" ] && rm -rf "$OUT"/*
      set -euo pipefail; rm -rf "$OUT"/*
      OUT=dist; rm -rf "$OUT"/*
      cd /tmp/unpack && rm -rf *
      set -e; cd build; rm -rf *
      find "$LOGS" -type f -delete
      find $LOGS -name '*.log' -delete
      cd web; rm -rf node_modules
      find build -type f ! -name .gitkeep -delete
    `,
    ),
    ...asked(
      ...powershell`
      if ($outDir) { Remove-Item "$outDir\*" -Recurse }
      Set-Location build -ErrorAction Stop; Remove-Item * -Recurse
      Remove-Item "$PSScriptRoot\obj" -Recurse
    `,
    ),
    ...asked(
      ...cmd`
      cd build && del /s /q *.*
    `,
    ),
  ],
} satisfies GuardTable;
