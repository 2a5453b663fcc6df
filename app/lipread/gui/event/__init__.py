"""Event mode's full screen."""
