"""A Linux laptop in QEMU, with a real kernel and no network. `python -m harness.qemu --help` says how to run it."""
