"""The table's printed sign."""
