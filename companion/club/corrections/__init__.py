"""The host's corrections. Each is previewed, is kept in the trail, and can be taken back."""
