"""The routes of a tournament's hall, its organiser and its venues."""
