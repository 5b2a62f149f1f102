"""The log's entries, and the standings and verdicts that follow from them."""
