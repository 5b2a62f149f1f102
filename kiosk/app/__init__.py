"""The Textual app: it opens the event, and puts the features on screen."""
