"""The running app without its window: threads, settings, history and the present mode."""
