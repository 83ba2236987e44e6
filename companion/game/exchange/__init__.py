"""One hand: its words, asks, effects and showdown."""
