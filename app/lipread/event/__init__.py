"""The game that visitors play at an event, without its screen."""
