#!/usr/bin/env bash
# Builds the Windows binary on Debian, and runs Windows programs under Wine.
#
#   tools/wine/wine.sh install           what the rest needs; uses apt-get, micromamba and npm
#   tools/wine/wine.sh build             target/cross/x86_64-pc-windows-gnu/wine/rhaiform.exe
#   tools/wine/wine.sh rhaiform ARG...   runs that
#   tools/wine/wine.sh run PROGRAM ARG...
#   tools/wine/wine.sh package FILE.zip  packs the built-in runtime as Nebula is packed
#   tools/wine/wine.sh drive             prints the folder that is C:
#
# The C files in shims/ fill Wine's gaps, and each says which. docs/platforms.md lists what is left.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
repository=$(cd "$here/../.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/rhaiform-wine
target=x86_64-pc-windows-gnu
binary=$repository/target/cross/$target/wine/rhaiform.exe

export WINEPREFIX=$tools/prefix WINEDEBUG=${WINEDEBUG:--all} LC_ALL=C.UTF-8
# Otherwise the first start looks for .NET and a browser to download, and writes desktop menus.
export WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe="
# Debian's `wine` command needs the 32-bit packages too, so call the 64-bit programs directly.
wine=/usr/lib/wine/wine64 wineserver=/usr/lib/wine/wineserver

windows_path() { echo "Z:${1//\//\\}"; }

# Does a step once, however often `install` is run or interrupted.
once() { [[ -e $tools/$1.done ]] || { rm -rf "${tools:?}/$1" && "install_$1" && touch "$tools/$1.done"; }; }

# conda-forge has no standard library for this target, so it is built from source.
install_rust() {
  micromamba create -y -q -p "$tools/rust" -c conda-forge rust=1.96 rust-src=1.96 || return
  local library=$tools/rust/lib/rustlib
  mkdir -p "$library/$target/lib"
  for object in rsbegin rsend; do
    RUSTC_BOOTSTRAP=1 "$tools/rust/bin/rustc" --target "$target" --emit=obj \
      -o "$library/$target/lib/$object.o" "$library/src/rust/library/rtstartup/$object.rs" || return
  done
}

install_node() {
  micromamba create -y -q -p "$tools/node" -c conda-forge --platform win-64 --no-deps nodejs=20
}

install_prefix() {
  # Node refuses to start on Windows 7, which is Wine's default.
  "$wine" wineboot --init && "$wine" winecfg -v win10 && "$wineserver" --wait
}

# Node cannot open a connection under Wine 8, so its npm installs from a cache that is filled here.
fill_npm_cache() {
  mkdir -p "$tools/npm"
  cp "$repository"/adapters/{package.json,package-lock.json} "$tools/npm"
  npm ci --prefix "$tools/npm" --cache "$tools/npm/cache" --ignore-scripts --include=dev --prefer-offline --silent
  printf 'offline=true\nregistry=%s\ncache=Z:%s\n' "$(npm config get registry)" "$tools/npm/cache" >"$tools/npm/npmrc"
}

compile_shims() {
  local cc=(x86_64-w64-mingw32-gcc -O1 -Wall -Wextra -Werror)
  mkdir -p "$tools/path" "$tools/shell"
  cd "$here/shims"
  "${cc[@]}" -shared -o "$tools/path/bcryptprimitives.dll" bcryptprimitives.c
  "${cc[@]}" -shared -o "$tools/path/conpty.dll" conpty.c conpty.def
  for program in ctrl-c interruptible mode pipe-server status-answer timeout; do
    "${cc[@]}" -o "$tools/path/$program.exe" "$program.c"
  done
  "${cc[@]}" -o "$tools/shell/cmd.exe" cmd.c
  # Wine's cmd cannot run Node's own npm.cmd, and exits 0 without doing anything.
  printf '@node "%s" %%*\r\n' "$(windows_path "$tools/node/node_modules/npm/bin/npm-cli.js")" >"$tools/path/npm.cmd"
}

install() {
  # Without the preloader, about one process in 6,000 dies as it starts: Linux has put its heap at an
  # address that Windows reserves.
  if [[ ! -x $wine || ! -x $wine-preloader ]] || ! command -v x86_64-w64-mingw32-gcc >/dev/null; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
      wine wine64 wine64-preloader gcc-mingw-w64-x86-64-win32
  fi
  mkdir -p "$tools"
  once rust
  once node
  once prefix
  fill_npm_cache
  compile_shims
}

build() {
  cd "$repository"
  PATH=$tools/rust/bin:$PATH RUSTC_BOOTSTRAP=1 cargo build --locked -Zbuild-std=std,panic_unwind \
    --target "$target" --profile wine --target-dir target/cross
}

package() {
  local folder
  folder=$(mktemp -d)/Pebrel
  mkdir "$folder"
  x86_64-w64-mingw32-gcc -o "$folder/pebrel.exe" "$here/pebrel.c" -lshlwapi
  python3 -m zipfile --create "$1" "$folder"
  rm -r "${folder%/*}"
}

run() {
  WINEPATH="$(windows_path "$tools/path");$(windows_path "$tools/node");$(windows_path "${binary%/*}")"
  SHELL=$(windows_path "$tools/shell/cmd.exe")
  export WINEPATH SHELL npm_config_userconfig=Z:$tools/npm/npmrc
  exec "$wine" "$@"
}

case ${1-} in
  install | build | package | run) "$@" ;;
  rhaiform) run "$binary" "${@:2}" ;;
  drive) echo "$WINEPREFIX/drive_c" ;;
  *) sed -n '2,/^set/s/^# \?//p' "$0" >&2 && exit 2 ;;
esac
