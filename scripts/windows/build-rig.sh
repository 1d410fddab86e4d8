#!/usr/bin/env bash
# build-rig.sh DIR: makes DIR/template, a Wine prefix with Windows builds of Node, git, sh and PowerShell 7.
# Each part is made only where it is missing.
set -euo pipefail
here=$(dirname "$(realpath "$0")"); rig=$1; cd "$rig"

packages=(wine wine64 iproute2 gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev make xz-utils)
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>/dev/null | grep -cx installed)" != ${#packages[@]} ]; then
  [ "$(id -u)" = 0 ] || { echo "as root, run: apt-get install --no-install-recommends ${packages[*]}"; exit 1; }
  # One list that cannot be fetched, perhaps someone else's, need not stop the install.
  apt-get update -qq || true
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

[ -f git.exe ] || bash "$here/build-git.sh" "$rig/git.exe"

NODE=nodejs=22.22.2 SH=m2-bash=5.2.037.2 PWSH=powershell=7.5.4
for package in $NODE $SH $PWSH; do
  [ ! -f "$package/done" ] || continue
  rm -rf "$package"
  CONDA_OVERRIDE_WIN=10 micromamba create -y -r "$rig/mamba" -p "$rig/$package" -c conda-forge --override-channels \
    --platform win-64 "$package"
  touch "$package/done"
done

recipe=$(cksum <"$here/build-rig.sh")
[ "$(cat template/recipe 2>/dev/null)" != "$recipe" ] || exit 0
rm -rf template; mkdir template
# Without mscoree, the first boot does not look for Mono.
WITHOUT_DLLS=mscoree, bash "$here/session.sh" "$rig/template" wineboot -i
bash "$here/session.sh" "$rig/template" winecfg -v win10
# Z: is the whole Linux file system.
rm template/dosdevices/z:

# Go programs, esbuild among them, need this one function, which Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -s -o template/drive_c/windows/system32/bcryptprimitives.dll -x c - <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }
C

programs="template/drive_c/Program Files"; git="$programs/Git"
mkdir -p "$programs/PowerShell" "$git"/{etc,tmp,mingw64/{bin,libexec/git-core,share/git-core/templates/{hooks,info}}}
cp -al $NODE "$programs/nodejs"
cp -al $PWSH/powershell "$programs/PowerShell/7"
cp -al $SH/Library/usr "$git/usr"
# conda-forge has no env.exe. Git starts a hook that begins `#!/usr/bin/env sh` as `env HOOK`, which sh can stand in for.
ln "$git/usr/bin/sh.exe" "$git/usr/bin/env.exe"
for name in bin/git libexec/git-core/git{,-upload-pack,-receive-pack}; do ln git.exe "$git/mingw64/$name.exe"; done
# What the installer of Git for Windows sets.
printf '[core]\nautocrlf=true\nsymlinks=false\n' >"$git/etc/gitconfig"
echo "$recipe" >template/recipe
