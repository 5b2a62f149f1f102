#!/bin/sh
# Terminal opens this file. The two sequences move its window to the corner and make it fill the screen.
printf '\033[3;0;0t\033[9;1t'
# Terminal keeps a finished window. It goes to the Dock, or after a second start it would hide the working kiosk.
"$(dirname -- "$0")/python/bin/python" -I -m deploy.keep_open "$@" && printf '\033[2t'
