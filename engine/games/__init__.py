"""The games, each a pure state machine behind the protocol in `game`."""
