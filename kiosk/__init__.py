"""What people see: the kiosk, the command line and the printed cards."""
