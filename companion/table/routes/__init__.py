"""The table's routes: the promised API, and those of our own pages."""
