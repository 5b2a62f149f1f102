#!/bin/sh
# Needs an administrator's password. With --undo it takes the rule away again.
set -e
rule=70-cardbooth-readers.rules
if [ "${1:-}" = --undo ]; then
    sudo rm -f "/etc/udev/rules.d/$rule"
else
    sudo install -m 644 "$(dirname -- "$0")/$rule" "/etc/udev/rules.d/$rule"
fi
sudo udevadm control --reload
echo "Done. Unplug the reader, and plug it in again."
