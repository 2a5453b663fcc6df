"""The neural networks and their training, in PyTorch."""
