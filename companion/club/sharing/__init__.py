"""A night, a season or a tournament, put into words for those who were not there."""
