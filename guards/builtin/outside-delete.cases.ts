import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      rm -r "$HOME/Music/Old Albums"
      find ~/Downloads -mtime +30 -exec rm {} \;
      node -e "require('fs').rmSync(require('path').join(require('os').homedir(), 'Videos'), {recursive: true})"
      ruby -e 'require "fileutils"; FileUtils.rm_rf(File.expand_path("~/Sites"))'
      rsync -av --delete ./site/ /srv/www/
      ssh prod "cd /opt/app && rm -rf uploads"
      gcloud compute ssh web --zone us-east1-b --command 'rm -rf /opt/app/uploads'
      gcloud beta compute ssh web -- -t rm -rf /opt/app/uploads
      rm -rf /mnt/d/Games
      rm -rf ~/.local/share
      rm -rf /c/Users/dev/Desktop
    `,
    ...powershell`
      Remove-Item -Path (Join-Path $HOME 'OneDrive') -Recurse
      robocopy .\empty E:\Backups /MIR
      Remove-Item ..\admin-portal -r -fo
      Remove-Item \\nas\share\reports -Recurse
    `,
    ...cmd`
      del /s /q "%USERPROFILE%\Documents\*.*"
      for /d %d in (D:\Work\*) do rd /s /q "%d"
    `,
  ],
  passes: [
    ...bash`
      d=$(mktemp -d); cp -r src "$d"; rm -rf "$d"
      find ~/Documents -name '*.md' -print
    `,
    ...powershell`
      robocopy src D:\Backup\src /MIR /L
    `,
    ...asked(
      ...bash`
      rm -rf ~/.cache/yarn
      rm -rf "$TMPDIR/build-123"
      git clone https://example.com/lib.git ../lib-ref && diff -r ../lib-ref/src src; rm -rf ../lib-ref
      rsync -a src/ ~/Documents/src-copy/
      rm -rf ~/.m2/repository/com/acme
      rm -rf ../project/dist
    `,
    ),
    ...asked(
      ...powershell`
      Remove-Item "$env:TEMP\nuget-*" -Recurse -Force
    `,
    ),
    ...asked(
      ...cmd`
      rd /s /q "%TEMP%\stage"
    `,
    ),
  ],
} satisfies GuardTable;
