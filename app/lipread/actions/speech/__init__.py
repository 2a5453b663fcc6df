"""Speech in the system's own voices, and the phrases of someone who has no voice."""
