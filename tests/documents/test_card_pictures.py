"""The drawings in web/static/packs, which the pages and the sign share."""

from xml.etree import ElementTree

import pypdfium2
import pytest

from companion.common.shipped_files import shipped
from companion.documents.pdf_drawing import Pdf
from companion.documents.sign import face
from companion.game.variants.loader import all_variants

FOLDER = shipped("web") / "static" / "packs"
PACKS = sorted({file.stem for file in FOLDER.glob("*.svg")} - {"covers"})


def symbols(name):
    return [symbol.get("id") for symbol in ElementTree.parse(FOLDER / f"{name}.svg").getroot()]


def test_every_pack_has_a_cover():
    assert sorted(symbols("covers")) == PACKS


@pytest.mark.parametrize("variant", all_variants(), ids=lambda variant: variant.name)
def test_every_picture_that_a_variant_names_is_drawn(variant):
    named = {card.picture for card in variant.pack.cards if card.picture}
    assert named
    assert named <= set(symbols(variant.pack.name))


@pytest.mark.parametrize("pack", PACKS)
def test_the_sign_prints_each_picture_and_no_two_alike(pack):
    pdf = Pdf("a4", pack)
    for name in symbols(pack):
        pdf.new_page()
        pdf.picture(20, 20, 170, face(pack, name))
    pages = [page.render(scale=0.1).to_pil() for page in pypdfium2.PdfDocument(pdf.output())]
    assert all(page.convert("L").getextrema()[0] < 128 for page in pages)
    assert len({page.tobytes() for page in pages}) == len(symbols(pack))
