import pypdfium2

from companion.words.wording import catalogue
from tests.support.server import serving


def test_the_host_gets_one_page_that_holds_every_word_in_both_languages(tmp_path):
    with serving(tmp_path) as served:
        pdf = served.stranger.with_key(served.keys["host"]).get("/ui/host/bar.pdf").body
    (page,) = pypdfium2.PdfDocument(pdf)
    width, height = page.get_size()
    for language, left in zip(("it", "en"), (30, width / 2), strict=True):
        inside_the_frame = page.get_textpage().get_text_bounded(
            left, 34, left + width / 2 - 30, height - 30
        )
        printed = " ".join(inside_the_frame.split())
        for key, text in catalogue(language).items():
            if key.startswith("bar."):
                assert text.replace("**", "") in printed
        assert catalogue(language)["sign.light.fault"].partition("|")[2] in printed
