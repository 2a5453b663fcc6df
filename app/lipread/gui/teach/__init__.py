"""Teaching and profiles."""
