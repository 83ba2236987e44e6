"""Making the data folder whole before the box starts, and saying what that took."""
