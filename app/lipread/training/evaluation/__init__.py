"""Protocols, figures and the report."""
