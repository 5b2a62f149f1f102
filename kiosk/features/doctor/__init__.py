"""What is wrong with this laptop's set-up, and how to mend it."""
