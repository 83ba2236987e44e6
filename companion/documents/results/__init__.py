"""Reading a sheet of results, which has a row for each player in each game."""
