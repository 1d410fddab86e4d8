#!/usr/bin/env bash
# session.sh PREFIX PROGRAM ARGS...: one Wine session, in namespaces of its own. The network has only loopback, and the
# kernel ends every process in the session when this script, or the one that started it, ends for any reason.
set -euo pipefail

if [ $$ != 1 ]; then
  [ "$(id -u)" = 0 ] || AS_ROOT=--map-root-user
  exec setpriv --pdeathsig KILL unshare ${AS_ROOT:-} --net --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi

prefix=$1; shift
export PATH=/usr/sbin:/usr/bin
ip link set lo up
mkdir -p "$prefix/session"
wine() {
  # With explorer.exe on, Wine keeps trying to start a desktop. Debian's Wine has no preloader to reserve the addresses
  # that Windows fixes, so without `setarch -R` the heap now and then lands on one, and that process fails to start.
  env -i PATH=$PATH HOME="$prefix/session" TMPDIR="$prefix/session" USER='Dev Name' LANG=C.UTF-8 NO_COLOR=1 \
    WINEPREFIX="$prefix" WINEDEBUG=-all WINEDLLOVERRIDES="${WITHOUT_DLLS:-}mshtml,winemenubuilder.exe,winedbg.exe,explorer.exe=" \
    WINEPATH='C:\Program Files\nodejs;C:\Program Files\Git\mingw64\bin;C:\Program Files\Git\usr\bin;C:\Program Files\PowerShell\7' \
    setarch -R "/usr/lib/wine/$@"
}

# Under Wine, Node cannot write to a Unix pipe.
output=$prefix/session/output; : >"$output"
wine wine64 "$@" </dev/null >>"$output" 2>&1 &
program=$!
tail -n +1 -f -s 0.2 --pid=$program "$output"
status=0; wait $program || status=$?
# The server saves the registry as it stops.
wine wineserver64 -k || true; wine wineserver64 -w
rm -rf "$prefix/session" "$prefix/wineserver"
exit $status
