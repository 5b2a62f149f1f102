#!/bin/sh
# Opens the kiosk in a full-screen terminal, and waits until it closes.
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 1
exec "$here/python/bin/python" -I -m deploy.terminals "$@"
