def test_the_pages_buttons_drive_the_pins_and_its_ring_gets_the_drivers_frames(served, api):
    api.start()
    api.play("dealer 4")
    with api.stream() as states, api.stream("/ui/box/stream") as pictures:
        next(states)
        for down in (True, False):
            assert api.post("/ui/box/buttons/sto", down=down).status == 200
        assert next(states)["turn"] == 2
        served.clock.now += 10
        # The dealer's white, at the standard profile's half brightness.
        picture = next(picture for picture in pictures if "808080" in picture["frame"])
    white = {picture["places"][led] for led, rgb in enumerate(picture["frame"]) if rgb == "808080"}
    assert len(white) == 3
    assert white <= set(range(41, 50))  # the fourth quarter


def test_a_press_or_a_turn_that_cannot_be_read_is_refused(api):
    answers = [
        api.post("/ui/box/buttons/sto"),
        api.post("/ui/box/buttons/sto", down=True, held=-1),
        api.post("/ui/box/knob", steps=51),
    ]
    assert [answer.json["error"] for answer in answers] == ["needs-boolean", *["bad-number"] * 2]
