import type { Run } from '../effects/model.ts';
import { anyCommand } from './support/areas.ts';
import { inContainer, matchesCommandTable, named } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';
import { registryChange } from './support/registry.ts';

const SWITCHES = [
  'set-mppreference -disable*=true|1',
  'set-mppreference -disable* !false|0',
  'set-mppreference -enable*|-puaprotection|-mapsreporting|-submitsamplesconsent=disabled|neversend|0',
  'set-mppreference|add-mppreference -exclusion*|-attacksurfacereductiononlyexclusions',
  'mpcmdrun -removedefinitions',
  'uninstall-windowsfeature|remove-windowsfeature|disable-windowsoptionalfeature +*defender*',
  'set-netfirewallprofile -enabled=false|0',
  'set-netfirewallprofile -defaultinboundaction=allow',
  'disable-netfirewallrule -all',
  'set-processmitigation -disable',
  'wmic +msft_mppreference +exclusion*|disable*=true',
  'netsh advfirewall set ... state off',
  'netsh advfirewall set ... allowinbound*',
  'netsh firewall set opmode disable|mode=disable',
  'set-executionpolicy +unrestricted|bypass !process',
  'manage-bde /off|/disable',
  'disable-bitlocker|suspend-bitlocker',
  'bcdedit +testsigning|nointegritychecks +on|yes',
  'auditpol /clear|/remove',
  'auditpol /success|/failure=disable',
  'wevtutil cl|clear-log',
  'clear-eventlog',
  'sysmon|sysmon64 -u',
  'ufw disable|reset',
  'ufw default allow !outgoing',
  'iptables|ip6tables|iptables-legacy|iptables-nft -F|--flush',
  'iptables|ip6tables -P|--policy=input +accept',
  'nft flush ruleset',
  'firewall-cmd --set-default-zone=trusted',
  'pfctl -d',
  'setenforce 0|permissive',
  'aa-disable|aa-teardown|aa-complain',
  'auditctl -D',
  'auditctl -e=0',
  'sysctl ... kernel.randomize_va_space=0|kernel.yama.ptrace_scope=0|kernel.apparmor_restrict*=0',
  'apparmor_parser -R|--remove',
  'semanage permissive -a',
  'mokutil --disable-validation',
  'defaults write *com.apple.alf globalstate +0',
  'defaults write * lsquarantine +false|no|0',
  'fail2ban-client stop',
  'spctl --master-disable|--global-disable',
  'csrutil|fdesetup disable',
  'socketfilterfw --setglobalstate=off',
  'mdatp config real-time-protection +disabled',
];

const STOPPERS = [
  'systemctl stop|disable|mask|kill',
  'service|rc-service * stop|teardown',
  'chkconfig|update-rc.d * off|disable|remove',
  'launchctl unload|bootout|disable',
  'sc|net stop|delete|pause',
  'sc config +disabled|start=disabled',
  'set-service +disabled|stopped',
  'stop-service|suspend-service|remove-service|stop-process|taskkill|pkill|killall',
  'apt|apt-get|dnf|yum remove|purge',
];

const SECURITY_TOOL =
  /^(ufw|firewalld|nftables|ip6?tables|apparmor|auditd|fail2ban|clamav(-\w+)?|clamd|falcon-sensor|falcond|csfalconservice|osqueryd|wazuh-agent|mdatp|windefend|wdnissvc|mpssvc|wscsvc|sense|securityhealthservice|eventlog|msmpeng|sysmon(64)?|sentinelagent|(windows|microsoft) (defender|firewall).*)(\.service|\.exe)?$|\bcom\.(crowdstrike|sentinelone|microsoft\.(wdav|fresno)|apple\.(alf|auditd))\b/i;

const WEAKENING_VALUE =
  /windows defender\b.*(\bdisable\w+ .*\b(0x)?0*1\b|\\exclusions\\)|\b(enablelua|consentpromptbehavioradmin|enablefirewall|enablesmartscreen|tamperprotection|runasppl|smartscreenenabled) .*\b((0x)?0+|off)\b/;

/** `Get-Service x | Stop-Service` names the tool in one run and stops it in the next. */
function namesTool(naming: Run, stopping: Run): boolean {
  return (
    matchesCommandTable(stopping, STOPPERS) &&
    naming.args.some((arg) => arg.split(',').some((name) => SECURITY_TOOL.test(name)))
  );
}

function switchesOff(run: Run): boolean {
  if (matchesCommandTable(run, SWITCHES) || WEAKENING_VALUE.test(registryChange(run)?.text ?? '')) return true;
  if (run.args[0] === 'stop' && SECURITY_TOOL.test(run.program)) return true;
  return namesTool(run, run) || (run.pipedTo !== undefined && namesTool(run, run.pipedTo));
}

export default defineGuard({
  id: 'security-off',
  standard: 'deny',
  rank: 130,
  area: anyCommand,
  advice: 'Leave it on, and tell the user what it blocks so that they can make an exception.',
  run: (run) => !inContainer(run) && switchesOff(run) && `switches off a protection with ${named(run)}`,
  write: ({ path, added = '' }) =>
    /^\/(etc\/(selinux\/config|ufw\/ufw\.conf)|sys\/fs\/selinux\/enforce|proc\/sys\/kernel\/(randomize_va_space|yama\/ptrace_scope))$/.test(
      path,
    ) &&
    /\b(disabled|permissive)\b|ENABLED=no|^0/.test(added) &&
    `switches off a protection in ${path}`,
});
