"""What the tests and the benchmarks share: a real kiosk on a pty, synthetic frames, an independent tally."""
