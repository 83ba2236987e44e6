"""SQLite: the move log, results, settings and devices, and what keeps them from being lost."""
