"""One data file for each variant, and its loader."""
