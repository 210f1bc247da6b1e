#!/usr/bin/env bash
# The action's second step: gives the app what it needs on this system, and runs rhaiform.
set -euo pipefail

app=$INPUT_APP
command=(rhaiform)

# Nebula draws with Vulkan, so it needs a display and a software driver.
with_display() {
  local packages=(libvulkan1 libxcb-xkb1 libxkbcommon-x11-0 mesa-vulkan-drivers procps xauth xvfb)
  if [[ $(dpkg-query -Wf '${Status}\n' "${packages[@]}" 2>&1 | sort -u) != 'install ok installed' ]]; then
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${packages[@]}" >/dev/null
  fi
  command=(xvfb-run --auto-servernum --server-args '-screen 0 1600x1000x24' "${command[@]}")
}

from_disk_image() {
  local image
  image=$(compgen -G "$app") || { echo "::error::No file matches the input 'app'." && exit 2; }
  volume=$(mktemp -d)
  hdiutil attach "$image" -quiet -nobrowse -readonly -mountpoint "$volume"
  trap 'hdiutil detach "$volume" -quiet -force || true' EXIT
  app="$volume/*.app"
}

# GitHub's runners are elevated, and an elevated Nebula never publishes its port.
as_standard_user() {
  local launcher=$RUNNER_TEMP/as-standard-user.exe
  gcc -o "$launcher" "$GITHUB_ACTION_PATH/tools/action/as-standard-user.c" -lshlwapi
  command=("$launcher" "${command[@]}")
  # This step's Git Bash is not the shell that a user's terminal would start.
  export -n SHELL
}

case $RUNNER_OS in
  Linux) if [[ -n $app && $app != builtin && -z ${DISPLAY-}${WAYLAND_DISPLAY-} ]]; then with_display; fi ;;
  macOS) if [[ $app == *.dmg ]]; then from_disk_image; fi ;;
  Windows) as_standard_user ;;
esac

# rhaiform expands the app's glob itself, and `args` may hold filters.
set -o noglob
# shellcheck disable=SC2086 # `args` is split on purpose
"${command[@]}" run $INPUT_ARGS ${app:+"--app=$app"} ${INPUT_SUBJECT:+"--subject=$INPUT_SUBJECT"} \
  --require-target --output "$INPUT_RESULTS/report.json" \
  --junit "$INPUT_RESULTS/junit.xml" --html "$INPUT_RESULTS/report.html"
