"""Fitting and evaluation: the only place for PyTorch and scikit-learn."""
