"""What a cell of a sheet of results says: a heading, a place, yes or no, or a total."""

import re
from functools import lru_cache

from companion.common.money import CODES, currencies, signs_of
from companion.common.text import fold
from companion.documents.vocabulary import Heading, heading

# A key with a question mark is a word of several meanings, which the column's values must settle.
_HEADINGS = {
    "date": "date, data, giorno, day, data partita, data serata, data gioco, game date, match date,"
    " date played, played, giocata, data ora, date time, quando, when",
    "night": "night, serata, sera, evening, giornata",
    "game": "game, partita, match, gara, incontro",
    "round": "round, turno, manche, giro",
    "table": "table, tavolo",
    "place": "place, posizione, pos, piazzamento, classifica, arrivo, ordine arrivo, position,"
    " rank, ranking, placing, placement, finish, finishing place, finishing position,"
    " finishing order, posizione classifica, posto classifica",
    "posto": "posto",  # a place, or a seat where another column has the places
    "winner": "winner, winners, vincitore, vincitrice, vincitori, vincente, vince, vittoria,"
    " chi vinto, who won, nome vincitore, winner name, win",
    "result?": "result, risultato, esito, outcome",
    "stake": "stake, stakes, posta, puntata, quota, buy, buyin, ante, entry fee, fee, bet",
    "paid": "paid, pagato, pagati, versato, versati, speso, spesa, importo pagato, amount paid,"
    " money paid, soldi pagati",
    "won": "winnings, vincita, vincite, premio, prize, payout, incasso, incassato, importo vinto,"
    " amount won, money won, soldi vinti, prize money",
    "won?": "won, vinto, vinta, vinti",
    "balance": "balance, saldo, net, netto, bilancio, profit, saldo netto, net balance,"
    " vincita netta, net winnings, profit loss, vinto perso, won lost, dare avere",
    "money?": "money, soldi, denaro, importo, amount, cash, guadagno",
    "unit": "unit, currency, valuta, moneta, unita",
    "status": "status, stato",
    "variant": "variant, variante, gioco",
}
_MEANINGS = {words: key for key, all_ in _HEADINGS.items() for words in all_.split(", ")}
_NAMES = {
    Heading.NAME: "name",
    Heading.SURNAME: "surname",
    Heading.FULL_NAME: "player",
    Heading.PERSON: "player",
}
_FILLER = re.compile(r"n[or]?|num(ero|ber)?|id|d|di|del(la)?|of|the|in|on|il|e|and|ha|is|finale?")
_BRACKETS = re.compile(r"[(\[].*[)\]]")
_EURO = re.compile(r"€|\beur(os?)?\b")
_WORD_OR_SIGN = re.compile(r"[^\W\d_]+\$?|[^\w\s]")
# `Won` is a heading, and not Korea's money.
_SIGNS = {sign for unit in currencies() for sign in signs_of(unit)} - _MEANINGS.keys()

_YES = re.compile(
    r"1([.,]0+)?|si'?|s|yes|y|x|v|w|true|vero|ok|\*|[✓✔☑✅🏆]\ufe0f?"
    r"|won|win|winner|vint[oa]|vince|vincitore|vincitrice|vittoria"
)
_NO = re.compile(r"0([.,]0+)?|no|n|false|falso|f|l|☐|lost|loss|loser|pers[oa]|perde|sconfitta")
_NOTHING = re.compile(r"[-/.]*|n[./]?[acd]\.?")
_PLACE = re.compile(
    r"""[#=t]?0?(\d\d?)(?:[.,]0+)?\ ?(?:\.?[°oa^]|st|nd|rd|th|[.)])?
    (?:\ ?(?:posto|place|=|\(?(?:ex[ -]?aequo|(?:a\ )?pari\ merito|tied?)\)?))*""",
    re.VERBOSE,
)
_ORDINALS = (
    "prim[oa]|first|i|vincit(ore|rice)|winner|🥇",
    "second[oa]?|ii|🥈",
    "terz[oa]|third|iii|🥉",
    "quart[oa]|fourth|iv",
    "quint[oa]|fifth",
    "sest[oa]|sixth",
    "settim[oa]|seventh",
    "ottav[oa]|eighth",
    "non[oa]|ninth",
    "decim[oa]|tenth",
)
_TOTAL = re.compile(r"(grand |sub[ -]?)?tot(al[eis]?\b.*|\.?:?)|[\d\W]+ total[ei]?")
_NOT_PLAYED_OUT = re.compile(
    r"abandoned|unfinished|void(ed)?|cancell?ed|(abbandonat|annullat|interrott|non finit)[oa]"
)


@lru_cache(maxsize=1024)
def meaning(cell: str) -> str | None:
    """What a column with this heading holds."""
    for text in (cell, _WORD_OR_SIGN.sub(lambda m: " " if _is_sign(m[0]) else m[0], cell)):
        words = re.findall(r"[^\W_]+", _BRACKETS.sub(" ", fold(text)))
        if key := _MEANINGS.get(" ".join(word for word in words if not _FILLER.fullmatch(word))):
            return key
    if _EURO.fullmatch(fold(cell).strip("() ")) or cell in ("$", "£", "+/-"):
        return "money?"
    kind = heading(cell)
    return _NAMES.get(kind) if kind else None


def currency_in_heading(cell: str) -> list[str]:
    """Its signs and codes."""
    return list(filter(_is_sign, _WORD_OR_SIGN.findall(cell)))


def _is_sign(word: str) -> bool:
    """A code is in capitals, since `all` and `top` are words too."""
    return fold(word) in _SIGNS and (word.isupper() or word.upper() not in CODES - {"EUR"})


@lru_cache(maxsize=1024)
def says_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(cell)))


@lru_cache(maxsize=1024)
def yes_or_no(cell: str) -> bool | None:
    plain = fold(cell)
    return True if _YES.fullmatch(plain) else False if _NO.fullmatch(plain) else None


@lru_cache(maxsize=1024)
def place_in(cell: str) -> int | None:
    plain = fold(cell).lstrip("'")
    if figures := _PLACE.fullmatch(plain):
        return int(figures[1]) or None
    worded = (
        n for n, words in enumerate(_ORDINALS, 1) if re.fullmatch(f"({words})( posto)?", plain)
    )
    return next(worded, None)


@lru_cache(maxsize=4096)
def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(fold(cell)))


@lru_cache(maxsize=64)
def is_not_played_out(status: str) -> bool:
    return bool(_NOT_PLAYED_OUT.fullmatch(fold(status)))
