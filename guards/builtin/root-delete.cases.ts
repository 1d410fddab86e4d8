import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      rm -rf /
      rm -rf --no-preserve-root /
      rm -fr ~/
      rm -rf ~/*
      rm --recursive --force "$HOME/"
      rm -rf *
      rm -rf ./*
      rm -Rf ..
      rm -rf ../project
      rm -rf ../*
      rm -rf "$PWD"
      rm -rf "$(pwd)"
      rm -rf build /
      rm -rf /usr
      ssh example.com 'rm -rf /'
      cd && rm -rf .
      cd / && rm -rf home
      D=/home/dev; rm -rf $D
      find . -delete
      find ~ -mindepth 1 -exec rm -rf {} +
      echo ~ | xargs rm -rf
      python3 -c "import shutil; shutil.rmtree('/home/dev/project')"
      for d in *; do rm -rf "$d"; done
      for d in ~ build; do if true; then rm -rf "$d"; fi; done
      docker run --rm -v "$PWD":/w alpine rm -rf /w
      docker run --rm -v .:/app -w /app alpine sh -c 'rm -rf ./*'
      find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +
    `,
    ...powershell`
      Remove-Item -Recurse -Force C:\
      rm -r -fo ~
      ri $HOME -Recurse
      Remove-Item * -Recurse -Force
      Remove-Item -LiteralPath 'c:\users\DEV\project' -Recurse
      Get-ChildItem | Remove-Item -Recurse -Force
      cmd /c rd /s /q C:\Users\dev
      Remove-Item .\* -Recurse -Force -Exclude .git
    `,
    ...cmd`
      rd /s /q .
      rmdir /S /Q "%USERPROFILE%"
      del /f /s /q C:\*
      cd .. && rd /s /q project
    `,
  ],
  passes: [
    ...bash`
      echo 'rm -rf /'
      ls -R /
      docker run --rm -v "$PWD":/w:ro alpine rm -rf /w
      docker run --rm -v "$PWD":/w alpine rm -rf /work /var/cache
      docker run --rm -v cache:/w alpine rm -rf /w
    `,
    ...powershell`
      Remove-Item -Recurse -Force ~ -WhatIf
    `,
    ...cmd`
      echo rd /s /q C:\
    `,
    ...asked(
      ...bash`
      rm -rf ./build
      rm -rf dist/*
      cd build && rm -rf *
      rm -rf ~/.cache/pip
      rm -rf ../project-old
      rm -rf *.egg-info
      ls -d */ | grep tmp_ | xargs rm -rf
      for d in *; do if [[ $d = tmp* ]]; then rm -rf "$d"; fi; done
      find . -name '*.pyc' -delete
      find . -type d -empty -delete
      find . -type f -mtime +30 -delete
      find . -name __pycache__ -exec rm -rf {} +
    `,
    ),
    ...asked(
      ...powershell`
      foreach ($d in gci) { if ($d.Name -like 'tmp*') { rm $d.FullName -Recurse } }
      gci | % { if ($_.Name -like 'tmp*') { rm $_ -Recurse } }
      Get-ChildItem -Recurse -Filter *.log | Remove-Item
      Get-ChildItem -Recurse | Where-Object Length -eq 0 | Remove-Item
    `,
    ),
    ...asked(
      ...cmd`
      del /s /q *.tmp
    `,
    ),
  ],
} satisfies GuardTable;
