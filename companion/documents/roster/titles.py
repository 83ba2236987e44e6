"""Titles and footers that no word gives away, but that blank lines set off from the list."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low

from companion.common.typed_names import bare_name, has_marker
from companion.documents.roster.rows import Row
from companion.documents.roster.vocabulary import has_first_name, heads_names, is_remark

MOST_TITLE_ROWS = 3
_SAMPLE_ROWS = 50


def with_titles_marked(rows: list[Row]) -> list[Row]:
    titles = {row.number for row in _titles(rows)} if len(rows) > 2 else set()
    return [row._replace(is_title=True) if row.number in titles else row for row in rows]


def _titles(rows: Sequence[Row]) -> Iterator[Row]:
    """Above the list, one line may be written like a name. Elsewhere, such a line is a name."""
    blocks = _blocks(rows)
    longest = max(reversed(blocks), key=len)
    cells = [bare_name(cell) for row in longest[:_SAMPLE_ROWS] for cell in row.cells.values()]
    styles = set(map(_style, cells))
    surnames_first = any(has_first_name(cell) and not _begins_as_person(cell) for cell in cells)

    def is_of_the_list(row: Row) -> bool:
        if len(row.cells) > 1 or heads_names(row.text) or row.text.endswith(":"):
            return True
        is_person = has_first_name if surnames_first else _begins_as_person
        return not is_remark(row.text) and (has_marker(row.text) or is_person(row.text))

    at_top, like_names = True, 0
    for block in blocks:
        if block is longest or len(block) > MOST_TITLE_ROWS or any(map(is_of_the_list, block)):
            at_top = False
            continue
        texts = [bare_name(row.text) for row in block if not is_remark(row.text)]
        count = sum(_style(text) in styles for text in texts)
        like_names += count
        at_top = at_top and like_names <= 1
        if at_top or (len(block) == 1 and not count):
            yield from block


def _blocks(rows: Sequence[Row]) -> list[list[Row]]:
    """Cut at each gap that is wider than usual, since some lists have a blank after every name."""
    gaps = [below.number - above.number for above, below in pairwise(rows)]
    usual = max(median_low(gaps[1:]), 1)
    blocks = [[rows[0]]]
    for gap, row in zip(gaps, rows[1:], strict=True):
        if gap > usual:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def _style(text: str) -> tuple[bool, bool]:
    """Whether it is one word, and whether it is written as a sentence."""
    first, _, last = text.partition("(")[0].strip().rpartition(" ")
    return not first, first[:1].isupper() and last.islower()


def _begins_as_person(text: str) -> bool:
    return has_first_name(bare_name(text).partition(" ")[0])
