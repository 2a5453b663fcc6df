"""What is trained on: examples, their variants, other speech, and the splits."""
