"""The box calls the game aloud."""
