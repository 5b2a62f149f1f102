#!/bin/sh
# Many desktops never reach systemd's graphical-session.target, but all of them run an autostart entry.
for name in DISPLAY WAYLAND_DISPLAY XAUTHORITY; do
    printenv "$name" >/dev/null && systemctl --user import-environment "$name"
done
systemctl --user daemon-reload && systemctl --user start cardbooth.service && exit
exec "$(dirname -- "$0")/Start Cardbooth"
