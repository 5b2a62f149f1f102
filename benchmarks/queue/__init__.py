"""A queue of players at the real desk, served by a volunteer who reads only the headline."""
