"""The event game's full screen, and the page that sets it up."""
