"""Changes to the past. Each can be previewed, is kept in a trail, and can be taken back."""
