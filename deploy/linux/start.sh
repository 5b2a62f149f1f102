#!/bin/sh
# Opens the kiosk in a full-screen terminal, and waits until it closes.
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 1
set -- "$here/python/bin/python" -I -m deploy.keep_open "$@"

has() { command -v "$1" >/dev/null; }

if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    has gnome-terminal && exec gnome-terminal --wait --full-screen --hide-menubar -- "$@"
    has ptyxis && exec ptyxis --standalone --fullscreen -- "$@"
    has konsole && exec konsole --separate --fullscreen --hide-menubar --hide-tabbar -e "$@"
    has xfce4-terminal && exec xfce4-terminal --disable-server --fullscreen --hide-menubar -x "$@"
    has mate-terminal && exec mate-terminal --disable-factory --full-screen --hide-menubar -x "$@"
    has xterm && exec xterm -fullscreen -u8 -fa Monospace -fs 16 -e "$@"
    [ ! -t 0 ] && has x-terminal-emulator && exec x-terminal-emulator -e "$@"
fi
[ -t 0 ] && exec "$@"
echo "No terminal program was found. Open a terminal, and run '$here/Start Cardbooth' in it." >&2
exit 1
