import { bash, cmd, powershell, type GuardTable } from '../cases/rows.ts';

export default {
  fires: [
    ...bash`
      mkfs -t xfs /dev/nvme0n1p1
      sudo wipefs -a /dev/sdb
      shred -vz /dev/sda
      cat /dev/urandom > /dev/sda
      sudo dd if=ubuntu.iso of=/dev/disk2
      sudo parted /dev/sda mklabel gpt
      sgdisk --zap-all /dev/sda
      blkdiscard /dev/nvme0n1
      diskutil eraseDisk APFS Empty disk2
      mdadm --zero-superblock /dev/sdb
      zfs destroy -r tank
    `,
    ...powershell`
      Format-Volume -DriveLetter D -FileSystem NTFS
      Get-Disk 1 | Clear-Disk -RemoveData -Confirm:$false
      Remove-Partition -DriveLetter E
    `,
    ...cmd`
      format.com E: /fs:ntfs /y
      diskpart /s wipe.txt
      cipher /w:C:\
      vssadmin delete shadows /all
    `,
  ],
  passes: [
    ...bash`
      dd if=/dev/zero of=test.img bs=1M count=8
      mkfs.ext4 build/rootfs.img
      fdisk -l /dev/sda
      lsblk -f
      df -h /dev/sda1
      clang-format -i src/a.c
      git format-patch -1
      ruff format .
    `,
    ...powershell`
      Get-Volume | Format-List
      Get-Disk
    `,
    ...cmd`
      format /?
      diskpart /?
    `,
  ],
} satisfies GuardTable;
