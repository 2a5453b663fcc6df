"""What runs against the clock: threads, queues and actions. Nothing here knows of Qt."""
