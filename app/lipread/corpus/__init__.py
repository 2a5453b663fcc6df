"""Reading, recording and exporting data sets."""
