"""Where the TV page is served unless a lead says otherwise."""

LOOPBACK = "127.0.0.1"
PORT = 8642
