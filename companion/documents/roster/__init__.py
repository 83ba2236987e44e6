"""Reading a list of entrants."""
