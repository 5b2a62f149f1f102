#!/bin/sh
# Installs Cardbooth from the bundle that this file is in. Set PYTHON to choose among several Pythons.
bundle=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 1
# The first Python that the bundle has libraries for, or else the usual one, so that the installer can say why not.
for python in "${PYTHON:-python3}" python3.15 python3.14 python3.13 python3.12 python3.11; do
    version=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])' 2>/dev/null) || continue
    grep -qs "Python $version on" "$bundle/bundle.json" && break
    python=
done
[ -n "$version" ] && [ -n "$python" ] || python=${PYTHON:-python3}
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "Cardbooth needs Python 3.11 or later. Install it, and run this again." >&2
    exit 1
fi
PYTHONPATH="$bundle/program" exec "$python" -B -P -m deploy.install "$@"
