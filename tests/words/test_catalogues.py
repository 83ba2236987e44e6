import re

import pytest

from companion.common.shipped_files import shipped
from companion.game.facts import fact
from companion.game.setup import Setup
from companion.words.guide import guide_to_json
from companion.words.wording import LANGUAGES, Wording, catalogue
from tests.support.games import VARIANTS, Evening, rules_of

ROOT = shipped("web").parent


def slots(language):
    return {key: set(re.findall(r"{(\w+)[.}]", text)) for key, text in catalogue(language).items()}


def found(pattern, *globs):
    files = [path for glob in globs for path in ROOT.glob(glob)]
    return {key for path in files for key in re.findall(pattern, path.read_text())}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_keys_and_slots(language):
    assert slots(language) == slots("en")


def test_every_key_that_the_code_names_is_in_the_catalogue():
    python, pages = "companion/**/*.py", ("web/**/*.js", "web/**/*.html")
    refusals = r"(?:Refusal|Illegal|Unreadable|NotSaved|Conflict|NotYours|\wKey|NotFound)\("
    used = {f"refusal.{code}" for code in found(refusals + r'\s*"([\w-]+)"', python)}
    used |= {f"refusal.{code}" for code in found(r'BadRequest\(\d+, "([\w-]+)"', python)}
    guide = found(r'\bfact\("([\w-]+)"', "companion/game/reports/guide.py")
    used |= {f"guide.{kind}" for kind in guide}
    used |= {f"fact.{kind}" for kind in found(r'(?:\b|_)fact\("([\w-]+)"', python) - guide}
    used |= found(r'\bsay\(\s*"([\w.-]+\w)"', python, *pages)
    known = {re.sub(r"\.(one|many)$", "", key) for key in catalogue("en")}
    assert len(used) > 150
    assert used - known == set()


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "en",
            "Anna pays with the lowest card: III. "
            "Bruno pays: the Fool counts as the lowest card, Anna's III.",
        ),
        (
            "it",
            "Paga Anna: ha la carta più bassa (III). "
            "Paga Bruno: il Matto vale come la carta più bassa, quella di Anna (III).",
        ),
    ],
)
def test_a_result_says_why(language, sentences):
    game = Evening(3).say("showdown", "show 1=III 2=Fool 3=X").game
    wording = Wording(language, game.setup)
    assert " ".join(map(wording.fact, game.result.reasons)) == sentences


def test_after_a_cat_the_table_is_told_how_the_card_goes_back():
    game = Evening().say("passo", "passo", "passo", "block Cat").game
    told = Wording("en", game.setup).fact(game.news[-1])
    assert told == "The card goes back to Anna, swap by swap: Carla → Bruno → Anna."


def test_names_stay_text_and_are_told_apart():
    wording = Wording("en", Setup(("Marco", "Marco", "3", "{seat}")))
    told = wording.fact(fact("out", seats=[1, 2, 3, 4], count=4))
    assert told == "Marco (1), Marco (2), Seat 3 and {seat} are out."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("variant", VARIANTS)
def test_every_house_rule_has_a_name_and_changes_the_guide_or_the_counters(variant, language):
    def guide(**options):
        written = guide_to_json(rules_of(variant, **options), language)
        return written["paragraphs"], written["cards"]

    for option, values in rules_of(variant).variant.house_rules.items():
        assert f"rule.{option}.name" in catalogue(language)
        for value in values:
            assert isinstance(value, int) or f"rule.{option}.{value}" in catalogue(language)
            differs = guide(**{option: value}) != guide()
            assert differs == (value != values[0] and option != "counters"), (option, value)


@pytest.mark.parametrize(
    ("variant", "english", "italian"),
    [
        ("basic", "Bruno shows the Cat", "Gnao! Bruno mostra lo Gnao"),
        ("campli", "Gnaf! Bruno shows Gnaf", "Gnaf! Bruno mostra lo Gnaf"),
        (
            "lu-stu",
            "Gnaf, cart'arrit! Bruno shows La Gnaf",
            "Gnaf, cart'arrit! Bruno mostra La Gnaf",
        ),
    ],
)
def test_a_card_has_its_towns_name_and_call(variant, english, italian):
    game = Evening(variant=variant).say("passo", "block XII").game
    said = [Wording.of(language, game).fact(game.news[0]) for language in ("en", "it")]
    assert [sentence.partition(":")[0] for sentence in said] == [english, italian]
