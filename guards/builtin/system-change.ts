import type { Delete, Run, Write } from '../effects/model.ts';
import { resolvePath } from '../effects/paths.ts';
import { anyCommand } from './support/areas.ts';
import { isOverSsh, inContainer, matchesCommandTable, named } from './support/commands.ts';
import { defineGuard, type Offence, type Scene } from './support/guard.ts';
import { inProject, isInside, isTemporary } from './support/places.ts';
import { registryChange } from './support/registry.ts';

const CHANGES = [
  'shutdown !-c|/a',
  'reboot|poweroff|halt|logoff|restart-computer|stop-computer|rename-computer|add-computer|remove-computer',
  'init|telinit 0|1|6',
  'systemctl start|stop|restart|reload|try-restart|reload-or-restart|kill|disable|mask|unmask|isolate|daemon-reload|set-default|reboot|poweroff|halt|suspend|hibernate',
  'service|rc-service * start|stop|restart|reload|force-reload',
  'launchctl unload|bootout|disable|kickstart|start|stop|remove|reboot',
  'brew services start|stop|restart',
  'sc start|stop|pause|config|delete|failure|sdset',
  'net start|stop|pause *',
  'net share *=*',
  'net accounts /*',
  'start-service|stop-service|restart-service|set-service|suspend-service|resume-service|remove-service|iisreset',
  'crontab -r',
  'schtasks /delete|/run|/end|/disable',
  'unregister-scheduledtask|disable-scheduledtask|start-scheduledtask',
  'rundll32|regsvr32|regedit|mshta|setx',
  'msiexec /i|/x|/package|/uninstall',
  'wmic ... call|set|delete !process',
  'wmic process call create',
  '[environment]::setenvironmentvariable * * *user|*machine',
  'set-executionpolicy !process',
  'bcdedit /set|/delete|/deletevalue|/default|/import',
  'dism /enable-feature|/disable-feature|/add-*|/remove-*|/restorehealth',
  'enable-windowsoptionalfeature|disable-windowsoptionalfeature|install-windowsfeature|uninstall-windowsfeature|add-windowscapability',
  'enable-psremoting|set-date|set-timezone|set-mppreference|new-smbshare|install-windowsupdate|remove-appxpackage',
  'powercfg /change|/setactive|/hibernate|/h|/x',
  'certutil /addstore|/delstore',
  'import-certificate|import-pfxcertificate|update-ca-certificates|update-ca-trust',
  'security add-trusted-cert',
  'netsh ... set|add|delete|reset',
  'new-netfirewallrule|set-netfirewallrule|remove-netfirewallrule|enable-netfirewallrule|disable-netfirewallrule|set-netfirewallprofile',
  'set-dnsclientserveraddress|new-netipaddress|new-netroute|disable-netadapter|restart-netadapter',
  'ufw enable|allow|deny|reject|limit|delete|default|insert',
  'iptables|ip6tables -A|-I|-D|-P|-X|--append|--insert|--delete|--policy',
  'nft add|delete|insert',
  'firewall-cmd --add-*|--remove-*|--set-*|--reload',
  'ip link|addr|address|route add|del|delete|set|flush|replace',
  'route add|del|delete|change',
  'mount|umount|swapon|swapoff|modprobe|insmod|rmmod * !--show',
  'mount|swapoff|swapon -a',
  'sysctl *=*',
  'sysctl -p|--system',
  'setenforce|setsebool|grub-install|update-grub',
  'hostnamectl|timedatectl|localectl set-*',
  'update-alternatives --set|--install|--remove',
  'launchctl setenv',
  'networksetup -set*',
  'scutil --set',
  'pmset -a|-b|-c',
  'softwareupdate -i|--install',
  'ifconfig * up|down',
  'nmcli * up|down|add|modify|delete',
  'date --set',
  'tzutil /s',
  'assoc|ftype *=*',
  'wsl --shutdown',
];

const SYSTEM_FOLDER =
  /^((\/private)?\/etc|\/boot|\/s?bin|\/lib(64)?|\/usr\/(s?bin|lib)|\/sys|\/proc\/sys|\/system|[a-z]:\/windows)\//i;

function changesComputer(run: Run): boolean {
  const controlsService = run.path?.startsWith('/etc/init.d/') && run.args[0] !== 'status';
  return (
    !inContainer(run) && (controlsService || matchesCommandTable(run, CHANGES) || registryChange(run) !== undefined)
  );
}

/** A mount in the project or the temporary folder, undone with no extra rights. */
function unmountsOwn({ program, args, cwd, via }: Run, scene: Scene): boolean {
  const paths = args.filter((arg) => arg[0] !== '-').map((arg) => resolvePath(arg, scene.place, cwd));
  const isOwn = (path: string): boolean => inProject(path, scene) || isTemporary(path, scene);
  return program === 'umount' && !via.includes('sudo') && !isOverSsh(via) && paths.length > 0 && paths.every(isOwn);
}

function changesSystemFile({ path }: Write | Delete, scene: Scene): Offence {
  if (!SYSTEM_FOLDER.test(path) || inProject(path, scene) || isInside(scene.place.home, path, scene.place))
    return false;
  return !isTemporary(path, scene) && `changes the system file ${path}`;
}

export default defineGuard({
  id: 'system-change',
  standard: 'ask',
  rank: 210,
  area: anyCommand,
  advice: 'It affects more than this project, so prefer a way that stays inside it.',
  run: (run, scene) => changesComputer(run) && !unmountsOwn(run, scene) && `changes the computer with ${named(run)}`,
  write: changesSystemFile,
  delete: changesSystemFile,
});
