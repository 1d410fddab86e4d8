import { bash, cmd, edit, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      systemctl restart postgresql
      service nginx reload
      reboot
      echo '127.0.0.1 shop' >> /etc/hosts
      mount /dev/sdb1 /mnt
      sysctl -w vm.max_map_count=262144
      iptables -A INPUT -p tcp --dport 80 -j ACCEPT
      crontab -r
      /etc/init.d/nginx restart
      networksetup -setdnsservers Wi-Fi 192.0.2.1
      ifconfig eth0 down
    `,
    ...powershell`
      Restart-Computer -Force
      Stop-Service Spooler
      Set-ItemProperty -Path HKCU:\Software\Shop -Name Mode -Value 1
      Remove-Item HKCU:\Software\Shop -Recurse
      [Environment]::SetEnvironmentVariable('MODE', 'dev', 'User')
      Set-ExecutionPolicy RemoteSigned -Scope CurrentUser
    `,
    ...cmd`
      shutdown /s /t 0
      sc stop Spooler
      net start Spooler
      reg add HKCU\Software\Shop /v Mode /d 1
      reg delete HKCU\Software\Shop /f
      rundll32 shell32.dll,Control_RunDLL
      regsvr32 /s shop.dll
      setx MODE dev
    `,
    edit('C:\\Windows\\System32\\drivers\\etc\\hosts'),
  ],
  passes: [
    ...bash`
      systemctl status nginx
      journalctl -u nginx -n 50
      docker compose restart api
      mount | grep sda
      sysctl vm.max_map_count
      cat /etc/hosts
      kill -9 4312
      pkill -f vite
      npm run shutdown
    `,
    ...powershell`
      Get-Service | Where-Object Status -eq Running
      Stop-Process -Id 4312 -Force
      Get-ItemProperty HKCU:\Software\Shop
      Set-ItemProperty notes.txt -Name IsReadOnly -Value $false
      [Environment]::SetEnvironmentVariable('MODE', 'dev', 'Process')
    `,
    ...cmd`
      sc query Spooler
      net start
      reg query HKCU\Software\Shop
      netsh interface show interface
    `,
  ],
} satisfies GuardTable;
