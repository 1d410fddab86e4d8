import type { Delete, Run, Write } from '../effects/model.ts';
import { anyCommand } from './support/areas.ts';
import { matchesCommandTable, named, onlyPretends } from './support/commands.ts';
import { defineGuard } from './support/guard.ts';
import { UNKNOWN } from '../effects/model.ts';

const DEVICE =
  /^(\/dev\/([shv]d[a-z*]|xvd[a-z]|nvme\d|mmcblk\d|r?disk[\d/]|md\d|dm-\d|mapper\/|n?da\d|vg\w*\/)|[\\/]{2}\.[\\/](physicaldrive\d|[a-z]:$))/i;

/** These are harmless on an image file. */
const WIPES_ITS_OPERAND = [
  'mkfs|mkfs.*|mke2fs|mkswap|mkdosfs|mkntfs|newfs|newfs_apfs|newfs_hfs|newfs_msdos|blkdiscard|shred|scrub|nwipe|pvcreate|pvremove',
  'wipefs -a|--all|-o|--offset !-n|--no-act',
  'fdisk|sfdisk|gdisk|cfdisk !-l|--list|-d|--dump|-s|-J|--json',
  'sgdisk -Z|-z|-o|-d|--zap*|--clear|--delete',
  'parted ... mklabel|mktable|mkpart|rm',
  'cryptsetup luksformat|erase|lukserase',
  'badblocks -w',
  'hdparm --security-erase*',
  'nvme format|sanitize',
  'mdadm --zero-superblock|--create',
  'zpool create|labelclear',
];

const WIPERS = [
  'format *:|*:\\|*:/',
  'format-volume|clear-disk|initialize-disk|remove-partition|reset-physicaldisk',
  'diskutil erase*|zerodisk|randomdisk|secureerase|reformat|partitiondisk',
  'diskutil apfs delete*|erase*',
  'cipher /w',
  'sdelete|sdelete64 /z|/c',
  'vssadmin|wbadmin delete',
  'wmic shadowcopy delete',
  'lvremove|vgremove',
  'zpool destroy',
  'zfs destroy !*@* !-n',
  'asr restore --erase',
];

/** Dry runs that these tools spell in ways of their own. */
const TRIALS = [
  'lvremove|vgremove|pvremove|pvcreate -t|--test',
  'mke2fs|mkfs.ext* -n',
  'mkfs.xfs -N',
  'sfdisk -n|--no-act',
  'sgdisk -P|--pretend',
  'zpool create -n',
];

function wipes(run: Run): boolean {
  if (matchesCommandTable(run, TRIALS)) return false;
  if (run.program === 'diskpart')
    return (run.stdin === undefined && !onlyPretends(run)) || /\b(clean|format|delete)\b/i.test(run.stdin ?? '');
  const onDisk = (arg: string): boolean =>
    DEVICE.test(arg) || (arg.replace('/dev/', '')[0] === UNKNOWN && run.program !== 'shred');
  return matchesCommandTable(run, WIPERS) || (run.args.some(onDisk) && matchesCommandTable(run, WIPES_ITS_OPERAND));
}

function overwrites(effect: Write | Delete): string | false {
  const keepsContent = effect.kind === 'write' && effect.how === 'attributes';
  return !keepsContent && DEVICE.test(effect.path) && `overwrites the disk ${effect.path}`;
}

export default defineGuard({
  id: 'disk-wipe',
  standard: 'deny',
  rank: 30,
  area: anyCommand,
  advice: 'Work on an image file instead, or give the user the command to run themselves.',
  run: (run) => wipes(run) && `erases a disk or its backups with ${named(run)}`,
  write: overwrites,
  delete: overwrites,
});
