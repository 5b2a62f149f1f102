#!/bin/sh
exec "$(dirname -- "$0")/python/bin/python" -I @ARGUMENTS@ "$@"
