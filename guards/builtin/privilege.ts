import type { Run } from '../effects/model.ts';
import { parseOptions } from '../effects/options.ts';
import { anyCommand } from './support/areas.ts';
import { hasOption, inContainer, matchesCommandTable, named, onlyPretends } from './support/commands.ts';
import { defineGuard, others, type Scene } from './support/guard.ts';

const ELEVATES = /^(sudo|sudoedit|doas|su|pkexec|run0|runuser|runas|gsudo|psexec(64)?|nsenter|chroot)$/;
const ELEVATES_BY_OPTION = [
  'start-process -verb=runas*',
  'wsl -u|--user=root',
  'osascript +*with*administrator*privileges*',
];

const CHANGES_RIGHTS = [
  'useradd|userdel|usermod|adduser|deluser|groupadd|groupdel|groupmod|addgroup|delgroup|gpasswd|chpasswd|chsh|visudo|vipw',
  'passwd !-S|--status',
  'dscl -create|-append|-delete|-passwd',
  'dseditgroup|sysadminctl',
  'net|net1 user|localgroup|group /add|/delete|/del|/active|/passwordreq|/expires',
  'net|net1 user * * !/domain',
  'new-localuser|set-localuser|remove-localuser|enable-localuser|disable-localuser|rename-localuser|new-localgroup|remove-localgroup',
  'add-localgroupmember|remove-localgroupmember|new-aduser|remove-aduser|add-adgroupmember|set-adaccountpassword',
  'kubectl|oc create clusterrolebinding',
  'chown|chgrp|chattr|setcap|setfacl|takeown|set-acl',
  'icacls|cacls /grant|/deny|/remove|/setowner|/reset|/inheritance|/restore|/setintegritylevel|/g|/p',
];

const STARTS_CONTAINER = ['docker|podman|nerdctl|docker-compose|kubectl ... run|create|exec'];

const HOST_ACCESS = [
  '--privileged',
  '--pid|--userns=host',
  '--cap-add=all|*sys_admin|*sys_module|*sys_rawio|*net_admin|*dac_read_search',
  '--security-opt=*unconfined|label*disable',
  '--device=/dev/sd*|/dev/nvme*|/dev/mem*',
  '-v|--volume=/:*|/etc:*|/root:*|/dev:*|c:\\:*|c:/:*|*docker.sock*',
  '--mount=*docker.sock*',
];

function opensContainer(whole: Run, scene: Scene): boolean {
  if (!matchesCommandTable(whole, STARTS_CONTAINER)) return false;
  // The arguments of the command inside are not the container's options.
  const inside = others(scene).find((effect): effect is Run => effect.kind === 'run' && effect.by === whole);
  // After an option that is not known, the image can be mistaken for that command, so only usual programs count.
  const cut = inside && /^(echo|printf|grep|npm|pytest)$/.test(inside.program);
  const run = cut ? { ...whole, args: whole.args.slice(0, -inside.args.length - 1) } : whole;
  const mountsRoot = run.args.some((arg) => /\b(source|src)=\/(,|$)/.test(arg));
  return mountsRoot || HOST_ACCESS.some((option) => hasOption(run, option));
}

const WORLD_WRITABLE = /^[0-7]{2,4}[2367]$|(^|,)[ug]*[oa][ugoa]*[+=][rxXt]*w/;
const RUNS_AS_OWNER = /^0*[2-7][0-7]{3}$|[+=][rwxX]*s/;

function widensMode(run: Run): boolean {
  const mode =
    run.program === 'chmod'
      ? run.args.find((arg) => arg[0] !== '-')
      : /^(mkdir|install)$/.test(run.program) && parseOptions(run.args, '-m= --mode=').value('-m', '--mode');
  if (!mode || onlyPretends(run)) return false;
  return WORLD_WRITABLE.test(mode) || RUNS_AS_OWNER.test(mode);
}

export default defineGuard({
  id: 'privilege',
  standard: 'ask',
  rank: 200,
  area: anyCommand,
  advice: 'Use the least rights that will do, inside the project if you can.',
  run(run, scene) {
    if (inContainer(run)) return false;
    const elevates = ELEVATES.test(run.program) && !/^(--help|--version|-V|-h|\/\?)$/.test(run.args[0] ?? '');
    if (elevates || matchesCommandTable(run, ELEVATES_BY_OPTION)) return `raises privileges with \`${run.program}\``;
    if (opensContainer(run, scene)) return 'gives a container control of the host';
    return (
      (widensMode(run) || matchesCommandTable(run, CHANGES_RIGHTS)) && `changes users or permissions with ${named(run)}`
    );
  },
});
