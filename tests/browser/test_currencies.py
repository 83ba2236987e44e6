from playwright.sync_api import expect


def test_a_phone_is_offered_its_currency_and_asked_which_kroner(daemon, new_phone):
    daemon.api.post("/ui/tables/1/lobby/terms", stake="2,50")
    phone = new_phone(locale="ja-JP", timezone_id="Asia/Tokyo")
    stake, offer = phone.page.get_by_label("Stake for each"), "Change to Japanese Yen (JPY)"
    phone.sees(offer)
    assert daemon.api.state()["lobby"]["unit"] == "euro"
    phone.tap(offer)
    phone.sees("The stake has been rounded up to ¥3.", ".toast")
    expect(stake).to_have_value("3")

    stake.fill("1.000 kr")
    phone.sees("Which currency do you mean by “1.000 kr”?")
    with phone.page.expect_response(lambda answer: "kr" in (answer.request.post_data or "")):
        phone.tap("Icelandic Króna (ISK)")
    lobby = daemon.api.state()["lobby"]
    assert (lobby["stake"], lobby["unit"]) == (1000, "ISK")
