#!/usr/bin/env bash
# build-git.sh OUT: cross-compiles Debian's git source into OUT. conda-forge's m2-git needs fork(), which Wine 8 breaks.
set -euo pipefail
out=$1; work=$out.build
rm -rf "$work"; mkdir -p "$work"/{lists/partial,parts,source}; cd "$work"

# A private list of sources, from the mirrors that this computer already uses.
apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o APT::Sandbox::User=root)
"${apt[@]}" update
"${apt[@]}" source --download-only git
tar xf git_*.orig.tar.xz -C source --strip-components=1
cd source

# Git spells these headers as only a file system that ignores case finds them.
for header in NTSecAPI Psapi tlHelp32; do echo "#include <${header,,}.h>" >$header.h; done
printf '%s\n' CC=x86_64-w64-mingw32-gcc AR=x86_64-w64-mingw32-ar 'RC=x86_64-w64-mingw32-windres -O coff' 'CFLAGS=-O0 -w' \
  'LDFLAGS=-static -s' NO_{OPENSSL,CURL,EXPAT,GETTEXT,ICONV,PERL,TCLTK}=1 USE_{LIBPCRE,GETTEXT_SCHEME,NED_ALLOCATOR}= \
  prefix=/mingw64 >config.mak
# A precompiled windows.h makes the build several times as fast.
echo '#include "git-compat-util.h"' >pch.h
printf 'pch.h.gch:\n\t$(CC) $(ALL_CFLAGS) -x c-header pch.h -o $@\n%s\n' \
  '$(filter-out compat/% sha1dc/% sha256/%,$(LIB_OBJS) $(BUILTIN_OBJS)): EXTRA_CPPFLAGS += -include pch.h' >pch.mak
make=(make -s -f Makefile -f pch.mak uname_S=MINGW uname_M=x86_64 uname_R=3.0 uname_O=MINGW MSYSTEM=MINGW64)
"${make[@]}" pch.h.gch
"${make[@]}" -j"$(nproc)" git.exe

mv git.exe "$out"
rm -rf "$work"
