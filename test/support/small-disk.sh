#!/bin/sh
# Starts $REAL_CHROME with its profile on a small file system that only it can see.
[ "$1" = inside ] || exec unshare --user --map-root-user --mount "$0" inside "$@"
shift
for argument; do
  case $argument in --user-data-dir=*) profile=${argument#*=} ;; esac
done
cd "$profile" && mount -t tmpfs -o size=96m tmpfs "$profile" && cp -a . "$profile" && cd / &&
  exec "$REAL_CHROME" --no-sandbox "$@"
