"""What every feature starts from: the open event, this laptop, its devices."""
