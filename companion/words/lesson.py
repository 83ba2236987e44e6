"""The guided game in words, as one document that its page walks through."""

from typing import Any

from companion.game.lesson.deals import LEARNER, Deal, Topic, deals, forms_of
from companion.game.lesson.scenes import PLAYERS, Beat, Ending, Scene, opening_scene
from companion.game.reports.guide import about_buying_back, about_ties
from companion.game.rules import Rules
from companion.game.setup import Setup
from companion.words.guide import card_entry, chance_in_words, paragraph
from companion.words.wording import Wording

_RULES_TOLD = {Topic.TIE: about_ties, Topic.BUY_BACK: about_buying_back}


def lesson_to_json(rules: Rules, language: str) -> dict[str, Any]:
    words = Wording(language, Setup(PLAYERS, rules=rules))
    return {
        "variant": rules.variant.name,
        "clockwise": rules.variant.clockwise,
        "players": PLAYERS,
        "learner": LEARNER,
        "order": [card.token for card in rules.pack.printed if not card.wild],
        "hands": [_hand_to_json(deal, rules, words) for deal in deals(rules)],
    }


def _hand_to_json(deal: Deal, rules: Rules, words: Wording) -> dict[str, Any]:
    scene = opening_scene(deal, rules)
    taught = forms_of(deal.special, rules) if deal.special else []
    return {
        "dealer": deal.dealer,
        "intro": words.say(f"lesson.intro.{deal.topic}", seat=LEARNER),
        "shows_order": deal.topic in (Topic.FIRST, Topic.TIE),
        "teaches": [card_entry(card, words) for card in taught],
        "scene": _scene_to_json(scene, scene.beats[0], deal, words),
    }


def _scene_to_json(scene: Scene, before: Beat, deal: Deal, words: Wording) -> dict[str, Any]:
    now = scene.beats[-1] if scene.beats else before
    told: dict[str, Any] = {"beats": [_beat_to_json(beat, words) for beat in scene.beats]}
    if scene.ending:
        return told | {"ending": _ending_to_json(scene.ending, deal, words)}
    card, said = now.face_up[LEARNER], words.setup.rules.variant.words
    details = {
        "card": card.token,
        "by": card.covers,
        "count": len(deal.cards),
        "other": LEARNER + 1,
        "sto": said.sto,
        "passo": said.passo,
    }
    prompt = [words.say(f"lesson.prompt.{next(iter(scene.choices))}", **details)]
    if "passo" in scene.choices and card == deal.cards[LEARNER - 1] != deal.special:
        chance = chance_in_words(card, len(deal.cards), words)
        prompt.append(words.say("lesson.chance", text=chance, **details))
    choices = [
        {
            "verb": verb,
            "label": words.say(f"lesson.label.{verb}", **details),
            "means": words.say(f"lesson.means.{_meaning(verb, deal)}", **details),
            "scene": _scene_to_json(following, now, deal, words),
        }
        for verb, following in scene.choices.items()
    ]
    return told | {"prompt": " ".join(prompt), "choices": choices}


def _meaning(verb: str, deal: Deal) -> str:
    return "draw" if verb == "passo" and deal.dealer == LEARNER else verb


def _ending_to_json(ending: Ending, deal: Deal, words: Wording) -> dict[str, Any]:
    if ending.winners:
        outcome = "won" if LEARNER in ending.winners else "lost"
    else:
        outcome = "paid" if ending.paid else "safe"
    remarks = [words.say(f"lesson.outcome.{outcome}")]
    if about := _RULES_TOLD.get(deal.topic):
        remarks.append(paragraph(about(words.setup.rules), words))
    if ending.missed and deal.special:
        remarks.append(words.say("lesson.missed", card=deal.special.token))
    return {
        "showdown": _beat_to_json(ending.showdown, words),
        "losers": ending.losers,
        "winners": ending.winners,
        "remark": " ".join(remarks),
        "worth_replaying": ending.missed or outcome == "lost",
    }


def _beat_to_json(beat: Beat, words: Wording) -> dict[str, Any]:
    return {
        "lines": [words.fact(told) for told in beat.told],
        "counters": beat.counters,
        "cards": {str(seat): card.token for seat, card in beat.face_up.items()},
        "turn": beat.turn,
    }
