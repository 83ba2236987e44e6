"""How the seats are drawn: their names, their marks, and the screen that they fill."""


def test_a_browser_translates_no_name_and_no_card(daemon, scorer):
    daemon.api.play("showdown", "show 1=I 2=V", "rest")
    scorer.sees("Anna", ".verdict")
    assert (
        scorer.page.locator("body *").evaluate_all("all => all.filter(one => one.translate)") == []
    )
