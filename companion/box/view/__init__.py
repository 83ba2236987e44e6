"""What the box is pointing at and saying, for every output to show."""
