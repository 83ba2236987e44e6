NOTE_SPEECH = """
window.said = [];
speechSynthesis.speak = (sentence) => {
  said.push(sentence.text);
  setTimeout(() => sentence.onend?.());
};
"""


def test_the_guided_test_finds_a_dead_button_and_aims_seat_one(daemon, new_phone):
    host = new_phone(daemon.link("host") + "?host")
    with host.page.expect_response("**/trial"):
        host.tap("Test the buttons and the lights")
    for button in ("sto", "passo", "undo", "XI", "XII", "XIII", "XV"):
        for down in (True, False):
            daemon.api.post(f"/ui/box/buttons/{button}", down=down)
    host.sees("✓ XV")
    host.tap("Next", "Yes", "Yes", "Yes", "Yes", "Turn anticlockwise", "Done")
    host.sees("No press came from: XIIII.")
    assert daemon.api.state()["table"]["rotation"] == 6


def test_the_host_downloads_a_backup_and_restores_it(daemon, new_phone, scorer):
    host = new_phone(daemon.link("host") + "?host")
    with host.page.expect_download() as download:
        host.page.get_by_text("Download a backup").tap()
    daemon.api.play("showdown", "lose 2")
    scorer.sees("Bruno pays")
    host.page.get_by_label("Restore a backup").set_input_files(download.value.path())
    host.tap("Restore a backup")
    host.sees("The backup is restored.")
    scorer.sees("Dino deals first.")
    scorer.say("sto")
    scorer.sees("Anna: sto bene.")


def test_a_chosen_phone_does_the_talking(daemon, scorer):
    scorer.page.evaluate(f"() => {{ {NOTE_SPEECH} }}")
    scorer.tap("Menu", "Settings and other pages")
    scorer.page.get_by_label("This device does the talking").tap()
    with scorer.page.expect_response("**/miaow.wav"):
        daemon.api.play("passo", "block Cat")
    daemon.api.play("showdown", "show 3=IIII", "rest")
    scorer.sees("Carla pays")
    assert scorer.page.evaluate(
        "new Promise((done) => setTimeout(() => done(said.slice(-2)), 200))"
    ) == [
        "Carla pays with the lowest card: 4.",
        "Anna deals.",
    ]
