"""The windows: the only place for Qt."""
