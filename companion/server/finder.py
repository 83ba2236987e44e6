"""Until routes/pages.py calls `app.tournaments.stage()` itself."""

from companion.server.current import app


def tournament_stage() -> str:
    return app.tournaments.stage()
