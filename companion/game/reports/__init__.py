"""What a game tells pages, voices and statistics, so that they work out no rules."""
