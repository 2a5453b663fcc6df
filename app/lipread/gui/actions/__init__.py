"""The controls for actions."""
