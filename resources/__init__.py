"""Files that the program reads at run time."""
