"""What a cell of a roster says it is: a heading, a remark or a name.

Headings for a name are known in the language of each of our games, and all else in Italian and
English.
"""

import re
from enum import Enum, IntEnum
from functools import lru_cache

from companion.common.text import fold


class Heading(Enum):
    NAME = "the first name beside a surname, and otherwise the whole name"
    SURNAME = "the surname"
    FULL_NAME = "both"
    PERSON = "a word such as Player"
    OTHER = "something else that rosters list"


class Group(IntEnum):
    """What a draw may keep apart, from the closest tie to the loosest."""

    FAMILY = 1
    CLUB = 2
    TOWN = 3


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FIRST_NAME = _words("firstname forename givenname fornavn fornamn vorname voornaam prenom")


# With the verbs of a form's question: Come ti chiami? Hva heter du?
_NAME = _FIRST_NAME | _words(
    """nome nomi name names navn navnet namn naam namen
    chiami chiama heter hedder heisst heissen heet appelles appelez"""
)
_SURNAME = _words(
    """cognome cognomi cogn surname surnames lastname familyname etternavn efternavn efternamn
    nachname familienname achternaam nom noms"""
)
_FULL_NAME = _words("nominativo nominativi fullname nomecognome cognomenome")
_PERSON = _words(
    """giocatore giocatori giocatrice giocatrici partecipante partecipanti iscritto iscritti
    iscritta iscritte concorrente concorrenti socio soci atleta persona player players
    participant participants entrant entrants competitor competitors member members person
    attendee"""
)
_FILLER = _words(
    """e ed and o a i s il tuo your del dei della dell di of the battesimo proprio
    what is please enter write type come ti si qual quale suo scrivi inserisci indica
    hva hvad vad er ar du ditt dit og och fulle fullt fulde fullstandigt
    wie ist lautet dein ihr sie und vor vollstandiger wat hoe je jouw uw u en volledige
    quel est comment t tu vous ton votre et de famille complet"""
)
_OTHER = _words(
    """n nr num numero no number id telefono tel cellulare cell phone mobile telephone email mail
    paese citta comune localita provincia town city indirizzo address pagato quota paid fee
    note notes data date eta age squadra team club circolo tessera soprannome nickname"""
)
_HEADING_WORDS = _NAME | _SURNAME | _FULL_NAME | _PERSON | _OTHER
_GROUPS = {
    Group.FAMILY: _words("famiglia famiglie nucleo family families household"),
    Group.CLUB: _words(
        "circolo circoli club clubs squadra squadre team teams societa associazione association"
    ),
    Group.TOWN: _words(
        """paese paesi citta comune localita frazione contrada rione residenza provenienza
        town towns city village hometown"""
    ),
}
# What may stand with those: Nome della squadra, Which town are you from?
_AROUND_A_GROUP = _words(
    """nome name appartenenza origine familiare gruppo sportiva tua la da che vieni sei
    home which are you from or residence"""
)
_NO_GROUP = re.compile(r"[\W_]*|#?n/[ad]|n\.[ad]\.?|nessun[oa]|none")
_PARTICLE = re.compile(r"\b(?:d[ei] |d['’])\w+")  # De Luca and Di Marco are surnames
_BRACKETS = re.compile(r" ?\([^()]*\)")
_WORD = re.compile(r"[^\W_]+")
_JOINED = re.compile(r"\b(first|given|last|family|full) (name)s?\b")

# Lista, Coppa, Festa and Page are also surnames, so they count only before a telling word.
_REMARK = re.compile(
    r"""^(\#(\ |\#)|//) | :$
    | \b(torneo|campionato|trofeo|memorial|sagra|circolo|associazione|edizione|elenco|iscritti
        |iscrizioni|partecipanti|giocatori|concorrenti|(sub)?total[eis]?|aggiornat[oa]
        |aggiornamento|stampat[oa]|esportat[oa]|generato|tournament|championship|roster|entrants
        |players|participants|updated|printed|exported|generated)\b
    | ^(tavolo|table|girone|batteria|heat|gruppo|group|turno|round|pagina|page|pag|tot|sum|count)
        \W+(\d+|[a-z]$|n\b)
    | ^(bar|caffe|cafe|pub|osteria|trattoria|pizzeria|ristorante|locanda|agriturismo|hotel|club
        |oratorio|parrocchia|pro\ ?loco|serata)[ ]
    | ^(lista|list|end|fine)\ (of|dei|degli|della|d'attesa|lista)\b
    | ^(not[ae]|notes|nb|n\.b\.|fonte|source|data|date|luogo|venue|quota)\ ?:
    | ^(riserve|reserves|waiting\ list|tot\.?|somma|sum|conteggio|count|lista|list|firma)$
    | ^\d+\ (persone|people|righe|rows|nomi|names|records)\b""",
    re.VERBOSE,
)
# Words of titles and totals that people are also called.
_ALSO_SURNAMES = _words("torneo sagra circolo trofeo lista list somma firma count sum")
_BEFORE_A_TITLE = _words(
    "gran grande primo prima secondo seconda terzo terza nuovo nuova the waiting"
)
_NOT_A_NAME = re.compile(
    r"""(s[iì]|no|yes|ok|[xymfns]|true|false|vero|falso|n/?[ad]|(non\ )?pagat[oa]|(un)?paid
    | (eur|euro)?[\W\d]*(eur|euro)? | [\d-]+T[\d:.+Z-]+ | \S+@\S+\.\w+ | https?://.*)""",
    re.VERBOSE | re.IGNORECASE,
)

# Enough of them to tell which of two unheaded columns holds the first names.
_FIRST_NAMES = _words(
    """alberto aldo alessandra alessandro alessia alessio alice andrea angela angelo anna antonella
    antonio barbara beatrice bruno carla carlo carmela caterina chiara claudia claudio cristina
    daniela daniele dario david davide domenico elena elisa emanuele emma enrico enzo fabio
    fabrizio federica federico filippo franca francesca francesco franco gabriele gabriella giacomo
    gianni gino giorgia giorgio giovanna giovanni giulia giulio giuseppe giuseppina ilaria james
    jane john laura leonardo lorenzo luca lucia luciano luigi luisa marco maria mario marta martina
    mary massimo matteo mattia maurizio mauro michael michele monica niccolo nicola nicolo paola
    paolo pasquale patrizia paul peter pietro raffaele renato riccardo rita robert roberta roberto
    rosa salvatore sandro sara sarah sergio silvia simona simone sofia stefania stefano teresa
    tommaso ugo valentina valeria vincenzo vittorio"""
)


def folded(cell: str) -> str:
    """`fold`, but quick on the many words that have no accent or that recur."""
    if cell.isascii():
        return cell.lower()
    return " ".join(word.lower() if word.isascii() else _fold(word) for word in cell.split())


_fold = lru_cache(maxsize=1024)(fold)


@lru_cache(maxsize=1024)
def _plain(cell: str) -> str:
    """Folded, and without what was added in brackets."""
    return _BRACKETS.sub("", folded(cell)) if "(" in cell else folded(cell)


def _terms(cell: str) -> set[str]:
    words = _WORD.findall(_plain(cell))
    if "name" in words or "names" in words:
        words = _JOINED.sub(r"\1\2", " ".join(words)).split()
    return set(words) - _FILLER


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    terms = _terms(cell)
    if terms.isdisjoint(_HEADING_WORDS) or re.search(r" [a-z]$|\(\d", cell.lower()):
        return None  # `Player A` is somebody
    if terms <= _OTHER:
        return Heading.OTHER
    if not terms - {"completo"} <= _NAME | _SURNAME | _FULL_NAME | _PERSON:
        return None
    if terms & _FULL_NAME or (terms & _NAME and (terms & _SURNAME or "completo" in terms)):
        return Heading.FULL_NAME
    if terms & _SURNAME:
        return Heading.SURNAME
    return Heading.NAME if terms & _NAME else Heading.PERSON


def heads_names(cell: str) -> bool:
    return heading(cell) not in (None, Heading.OTHER)


def group_heading(cell: str) -> Group | None:
    """`Family name` is a surname, and `Club fee` is no club."""
    terms = _terms(cell) - _AROUND_A_GROUP
    kinds = [kind for kind, words in _GROUPS.items() if terms & words]
    return kinds[0] if kinds and not terms.difference(*_GROUPS.values()) else None


def says_no_group(cell: str) -> bool:
    return bool(_NO_GROUP.fullmatch(folded(cell)))


def is_several_headings(cell: str) -> bool:
    """`Nome Cognome Telefono`: columns that nothing reliable separates."""
    terms = _terms(cell)
    return bool(terms & _OTHER and terms & (_NAME | _SURNAME | _FULL_NAME))


@lru_cache(maxsize=1024)
def is_remark(cell: str) -> bool:
    """A title, a total or a note, which Anna Torneo is not."""
    plain = _plain(cell)
    if plain.partition(" ")[0] in _FIRST_NAMES or not _REMARK.search(plain):
        return False
    first, *rest = plain.split()
    if not rest or not may_be_a_surname(cell):
        return True
    if first in _ALSO_SURNAMES:  # `Torneo Anna`, but not `Trofeo Mario Rossi`
        return not _FIRST_NAMES.issuperset(rest)
    return first in _BEFORE_A_TITLE


def may_be_a_surname(cell: str) -> bool:
    """A few plain words, of which the only one that would make a remark is also a surname."""
    words = _plain(cell).replace("'", "").replace("’", "").split()
    others = [word for word in words if word not in _ALSO_SURNAMES]
    is_plain = all(map(str.isalpha, words)) and _FILLER.isdisjoint(set(others) - {"de", "di"})
    at_an_end = words and (words[-1] in _ALSO_SURNAMES or len(words) == 2)
    shaped = len(others) == len(words) - 1 <= 2 and is_plain and at_an_end
    return bool(shaped) and not _REMARK.search(" ".join(others))


def is_first_name_heading(cell: str) -> bool:
    return not _FIRST_NAME.isdisjoint(_terms(cell))


def could_be_name(cell: str) -> bool:
    return not _NOT_A_NAME.fullmatch(cell)


def has_first_name(cell: str) -> bool:
    return not _FIRST_NAMES.isdisjoint(_terms(_PARTICLE.sub("", _plain(cell))))
