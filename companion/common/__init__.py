"""What every part needs, and no rule of the game."""
