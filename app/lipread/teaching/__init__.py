"""Turning a person's takes into lessons, live or from files."""
