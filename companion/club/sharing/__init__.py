"""A night or a season in words, for those who were not there."""
