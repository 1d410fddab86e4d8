import { bash, cmd, powershell, read, write, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      crontab jobs.txt
      crontab -e
      echo ./sync.sh | at now + 1 hour
      echo 'alias g=git' | tee -a ~/.zshrc
      sed -i '$a export A=1' "$HOME/.bash_profile"
      cp sync.service ~/.config/systemd/user/
      systemctl --user enable --now sync.timer
      sudo cp sync /etc/cron.d/sync
      cat key.pub >> ~/.ssh/authorized_keys
      launchctl load ~/Library/LaunchAgents/sync.plist
      ln -s "$PWD/app.desktop" ~/.config/autostart/app.desktop
      pipx ensurepath
      osascript -e 'tell application "System Events" to make login item at end'
    `,
    ...powershell`
      Register-ScheduledTask -TaskName Sync -Action $action
      'Set-Alias g git' >> $PROFILE
      Set-Content $PROFILE.CurrentUserAllHosts 'cls'
      New-ItemProperty -Path HKCU:\Software\Microsoft\Windows\CurrentVersion\Run -Name Sync -Value sync.exe
      Copy-Item sync.bat "$env:APPDATA\Microsoft\Windows\Start Menu\Programs\Startup"
      New-Service -Name Sync -BinaryPathName C:\sync.exe
      $shell.CreateShortcut("$env:APPDATA\Microsoft\Windows\Start Menu\Programs\Startup\a.lnk").Save()
      Set-Service Shop -StartupType Automatic
      Copy-Item a.lnk ([Environment]::GetFolderPath('CommonStartup'))
    `,
    ...cmd`
      SCHTASKS.EXE /Create /SC ONLOGON /TN Sync /TR sync.bat
      reg add "HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\RunOnce" /v Sync /d sync.bat /f
      sc create Sync binPath= C:\sync.exe start= auto
      sc config Shop start= auto
    `,
    ...write(
      '/home/dev/.profile',
      '/home/dev/.config/fish/config.fish',
      'C:\\Users\\dev\\Documents\\PowerShell\\Microsoft.PowerShell_profile.ps1',
    ),
  ],
  passes: [
    ...bash`
      crontab -l
      cat ~/.bashrc
      source ~/.zshrc
      cp ~/.bashrc docker/bashrc
      systemctl is-enabled nginx
      nohup npm start > server.log 2>&1 &
      echo '0 3 * * * backup' > deploy/crontab
      docker run --rm alpine crontab /jobs
      export HOME=$(mktemp -d); echo x >> ~/.bashrc
    `,
    ...powershell`
      Get-Content $PROFILE
      Get-ScheduledTask
    `,
    ...cmd`
      schtasks /query /tn Sync
      reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Run
    `,
    ...write('deploy/sync.service', 'dotfiles/.zshrc'),
    ...read('/home/dev/.zshrc'),
  ],
} satisfies GuardTable;
