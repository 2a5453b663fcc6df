"""The page that reads lips."""
