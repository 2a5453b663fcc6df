"""The descriptors of the fusion paper, as pure array functions."""
