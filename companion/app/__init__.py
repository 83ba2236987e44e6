"""The one place where every part is wired together, started and stopped."""
