"""Speed and memory. Each module is a command: `.venv/bin/python -m benchmarks.NAME`."""
