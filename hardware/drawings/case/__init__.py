"""A laser-cut case for a profile: a round lid and base, with twelve walls slotted between them."""
