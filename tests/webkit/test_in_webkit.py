def test_a_hand_of_the_guided_game(daemon, window):
    window.open(daemon.link())
    window.open(f"http://127.0.0.1:{daemon.port}/learn")
    for step in ("passo", "turn-over", "next", "block", "cover", "turn-over"):
        window.tap(f'[data-step="{step}"]')
    window.sees("Anna pays in Dario's place")
