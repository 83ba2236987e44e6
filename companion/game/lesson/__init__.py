"""The guided game: stacked hands made from a variant's cards, and judged by its real rules."""
