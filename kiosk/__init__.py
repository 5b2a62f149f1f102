"""What people see: the kiosk, the command line and the printed cards."""

__version__ = "0.3.0"
