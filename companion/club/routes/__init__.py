"""The club's routes, for our own pages."""
