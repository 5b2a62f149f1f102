#!/bin/sh
# Terminal opens this file. The two sequences move its window to the corner and make it fill the screen.
printf '\033[3;0;0t\033[9;1t'
exec "$(dirname -- "$0")/python/bin/python" -I -m deploy.keep_open "$@"
