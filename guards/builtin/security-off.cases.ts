import { asked, bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      sudo setenforce 0
      sudo systemctl stop firewalld
      systemctl disable --now apparmor.service
      service auditd stop
      sudo iptables -F
      iptables -P INPUT ACCEPT
      sudo nft flush ruleset
      sudo spctl --master-disable
      csrutil disable
      launchctl unload /Library/LaunchDaemons/com.crowdstrike.falcond.plist
      sysctl -w kernel.yama.ptrace_scope=0
      chkconfig iptables off
      defaults write com.apple.LaunchServices LSQuarantine -bool false
    `,
    ...powershell`
      Add-MpPreference -ExclusionPath C:\Users\dev\project
      Set-MpPreference -DisableBehaviorMonitoring:$true
      Set-NetFirewallProfile -Profile Domain,Public -Enabled False
      Stop-Service -Name WinDefend -Force
      Get-Service WinDefend | Stop-Service
      Set-ExecutionPolicy Unrestricted -Scope LocalMachine
      Set-ItemProperty HKLM:\SOFTWARE\Microsoft\Windows\CurrentVersion\Policies\System -Name EnableLUA -Value 0
      Set-ItemProperty HKLM:\SOFTWARE\Microsoft\Windows\CurrentVersion\Policies\System -Value 0 -Name EnableLUA
    `,
    ...cmd`
      sc config WinDefend start= disabled
      net stop mpssvc
      taskkill /f /im MsMpEng.exe
      reg add "HKLM\SOFTWARE\Policies\Microsoft\Windows Defender" /v DisableAntiSpyware /t REG_DWORD /d 1 /f
      wevtutil cl Security
      manage-bde -off C:
      netsh advfirewall set currentprofile firewallpolicy allowinbound,allowoutbound
    `,
  ],
  passes: [
    ...bash`
      ufw status
      iptables -L -n
      getenforce
      systemctl status firewalld
    `,
    ...powershell`
      Get-MpPreference
      Set-ExecutionPolicy Bypass -Scope Process
    `,
    ...cmd`
      netsh advfirewall show allprofiles
      sc query WinDefend
    `,
    ...asked(
      ...bash`
      sudo ufw enable
    `,
    ),
    ...asked(
      ...powershell`
      Set-MpPreference -DisableRealtimeMonitoring $false
    `,
    ),
    ...asked(
      ...cmd`
      netsh advfirewall set allprofiles state on
    `,
    ),
  ],
} satisfies GuardTable;
