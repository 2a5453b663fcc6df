"""Speak: a voice for someone who has none."""
