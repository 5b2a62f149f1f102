"""The root command. Each feature has its own commands in its `cli`."""
