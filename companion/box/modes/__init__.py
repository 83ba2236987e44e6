"""What the box is doing now: one class for each mode, with its gestures beside its captions."""
