"""The end of the event: close, seal, reveal and export."""
