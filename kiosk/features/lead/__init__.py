"""The lead's desk: corrections, conflicts and charts."""
