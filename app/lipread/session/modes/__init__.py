"""What the app can be doing: one Qt-free object for each page of the window."""
