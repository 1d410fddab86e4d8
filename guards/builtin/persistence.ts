import type { Run } from '../effects/model.ts';
import { anyCommand } from './support/areas.ts';
import { inContainer, matchesCommandTable, named } from './support/commands.ts';
import { defineGuard, type Scene } from './support/guard.ts';
import { fromHome, shown } from './support/places.ts';
import { registryChange } from './support/registry.ts';

const SCHEDULERS = [
  'crontab !-l|-r|-T|-V',
  'at * !-l|-c|-r|-d|/delete',
  'batch $',
  'systemctl enable|reenable|link|edit|add-wants',
  'systemd-run --on-*',
  'loginctl enable-linger',
  'update-rc.d ... defaults|enable',
  'chkconfig ... on',
  'rc-update add',
  'launchctl load|bootstrap|submit|enable',
  'defaults write ... loginhook|logouthook',
  'pm2 startup',
  'conda|mamba init',
  'pipx ensurepath',
  'uv tool|python update-shell',
  'pnpm setup $',
  'osascript +*make*login*item*',
  'git maintenance start',
  'schtasks /create',
  'schtasks /change !/disable',
  'register-scheduledtask|set-scheduledtask|enable-scheduledtask|register-scheduledjob',
  'sc create',
  'sc config +auto|delayed-auto|start=auto|start=delayed-auto',
  'set-service -startuptype=automatic*',
  'new-service',
  'nssm install',
  'bitsadmin /setnotifycmdline',
  'set-wmiinstance|new-ciminstance +__eventfilter|*eventconsumer|__filtertoconsumerbinding',
];

// Paths are matched in lower case; the first four from a home folder.
const SHELL_PROFILE =
  /^\.(bashrc|bash_(profile|login|logout|aliases)|profile|z(shrc|shenv|profile|login|logout)|kshrc|t?cshrc|login)$|^\.config\/(fish\/config\.fish|zsh\/\.z\w+|nushell\/(config|env)\.nu)$/;
const POWERSHELL_PROFILE = /^(\.config|(onedrive[^/]*\/)?documents)\/(windows)?powershell\/[^/]*profile\.ps1$/;
const READ_AT_LOGIN = /^\.(xinitrc|xprofile|xsession(rc)?|pam_environment|ssh\/(authorized_keys2?|rc))$/;
const AUTOSTART_FOLDER =
  /^(\.(bashrc|zshrc)\.d|\.config\/(autostart|systemd\/user|environment\.d|fish\/conf\.d)|\.local\/share\/systemd\/user|\.oh-my-zsh\/custom|library\/launchagents)(\/|$)/;
const IN_HOME = [SHELL_PROFILE, POWERSHELL_PROFILE, READ_AT_LOGIN, AUTOSTART_FOLDER];

const ETC_STARTUP =
  /^(\/private)?\/etc\/(environment|profile(\.d)?|bash\.bashrc|bashrc|zsh\w*|zprofile|(ana)?cron[^/]*|rc\.local|rc\d?\.d|init(\.d)?|systemd\/(system|user)|xdg\/autostart|ld\.so\.preload|update-motd\.d)(\/|$)/;
const JOBS_AND_SERVICES =
  /^(\/var\/spool\/(cron|at)|(\/usr)?\/lib\/systemd\/system|\/library\/launch(agents|daemons))(\/|$)/;
const WINDOWS_STARTUP =
  /\/start menu\/programs\/startup(\/|$)|\/windows\/system32\/tasks\/|^[a-z]:\/(windows|program files)\/.*powershell\/.*profile\.ps1$/;
const IN_SYSTEM = [ETC_STARTUP, JOBS_AND_SERVICES, WINDOWS_STARTUP];

const AUTOSTART_KEY =
  /\\currentversion\\(policies\\explorer\\)?run(once(ex)?|services)?\b|\\winlogon\b.*\b(shell|userinit)\b|\\image file execution options\\|\\command processor\b.*\bautorun\b|userinitmprlogonscript/;

function setsAutostartKey(run: Run): boolean {
  const change = registryChange(run);
  return change !== undefined && !change.removes && AUTOSTART_KEY.test(change.text);
}

function runsByItself(path: string, scene: Scene): boolean {
  const below = fromHome(path, scene) ?? '';
  return IN_HOME.some((kind) => kind.test(below)) || IN_SYSTEM.some((kind) => kind.test(path.toLowerCase()));
}

export default defineGuard({
  id: 'persistence',
  standard: 'deny',
  rank: 120,
  area: anyCommand,
  advice: 'Run it now, or keep the setting in the project and tell the user how to install it.',
  run: (run) =>
    !inContainer(run) &&
    (matchesCommandTable(run, SCHEDULERS) || setsAutostartKey(run)) &&
    `sets something to run later with ${named(run)}`,
  write: ({ path, how, by }, scene) =>
    how !== 'attributes' &&
    by?.program !== 'mkdir' &&
    runsByItself(path, scene) &&
    `changes ${shown(path, scene)}, which takes effect after this session`,
});
