"""The questions that an event's database answers. Nothing here writes."""
