#!/usr/bin/env bash
# Installs the last commit in each way that a user might, and runs the installed ngkv from another folder.
# Usage: check-install.sh [--npm MAJOR] [WAY...]
set -euo pipefail

npm_major=
if [[ ${1-} == --npm ]]; then npm_major=$2 && shift 2; fi
ways=(tarball git clone npx dependency)
(($# == 0)) || ways=("$@")

root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch/config XDG_STATE_HOME=$scratch/state
export npm_config_prefix npm_config_loglevel=error npm_config_audit=false npm_config_fund=false
unset npm_config_local_prefix

# npm 12 does not run on Node.js 20, so another npm comes with a Node.js of its own.
if [[ $npm_major ]]; then
  node=node-$(node -p 'process.platform.replace("darwin", "bin-darwin") + "-" + process.arch')
  npm install --prefix "$scratch/tools" --ignore-scripts "npm@$npm_major" "$node@24" >/dev/null
  PATH=$scratch/tools/node_modules/$node/bin:$scratch/tools/node_modules/.bin:$PATH
fi

# A repository of its own gives npm a default branch to clone, even when the checkout is on none.
git init --quiet --bare --initial-branch=main "$scratch/ngkv.git"
git -C "$scratch/ngkv.git" fetch --quiet --update-shallow "$root" HEAD:main
url=git+file://$scratch/ngkv.git

# expect TEXT COMMAND...: the command succeeds, and prints the text.
expect() {
  local output
  output=$("${@:2}")
  [[ $output == *"$1"* ]] && return
  printf '%s\ndid not print "%s", but:\n%s\n' "${*:2}" "$1" "$output" >&2
  exit 1
}

try_out() {
  expect Usage: "$@" --help
  for shell in bash zsh fish; do expect ngkv "$@" completion "$shell"; done
  expect oslo-1 "$@" sandbox --demo -- ngkv agent list
  expect 604800000 "$@" sandbox -- sh -c 'ngkv limits set task 7d --yes 2>&1 && ngkv key get global database_limit_task'
}

# The clone is removed before ngkv runs, so that an install which leans on it fails.
in_clone() {
  git clone --quiet "$scratch/ngkv.git" clone
  (cd clone && "$@")
  rm -rf clone
}

for way in "${ways[@]}"; do
  mkdir "$scratch/$way"
  cd "$scratch/$way"
  npm_config_prefix=$PWD/prefix
  ngkv=("$npm_config_prefix/bin/ngkv")
  case $way in
    tarball)
      in_clone npm pack --pack-destination ..
      npm install --global ./ngkv-*.tgz
      ;;
    git) npm install --global --install-links --allow-git=all "$url" ;;
    clone) in_clone npm install --global --install-links . ;;
    npx)
      mkdir -p prefix/lib
      ngkv=(npx --yes --allow-git=all "$url")
      ;;
    dependency)
      echo '{"private": true}' >package.json
      npm install --save-dev --allow-git=all "$url"
      ngkv=("$PWD/node_modules/.bin/ngkv")
      ;;
    *) echo "There is no way called $way." >&2 && exit 2 ;;
  esac
  # npx builds again for each run from a git URL, so it gets one that covers the most.
  if [[ $way == npx ]]; then
    expect oslo-1 "${ngkv[@]}" sandbox --demo -- sh -c 'ngkv completion bash >/dev/null && ngkv agent list'
  else
    try_out "${ngkv[@]}"
  fi
  echo "Install by $way with npm $(npm --version): ok"
done
