#!/usr/bin/env bash
# skewbench from a checkout: builds what is stale, then starts it.
set -eu
self=${BASH_SOURCE[0]}
while [ -L "$self" ]; do
  link=$(readlink "$self")
  case $link in /*) self=$link ;; *) self=$(dirname "$self")/$link ;; esac
done
root=$(CDPATH='' cd -- "$(dirname "$self")" && pwd)
"$root/bin/build" cli cli
exec "$root/bin/skewbench" "$@"
