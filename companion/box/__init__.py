"""The box on the table: its buttons, ring, screen and voice, kept apart from their drivers."""
