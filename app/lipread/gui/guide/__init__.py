"""The guide that the first start shows."""
