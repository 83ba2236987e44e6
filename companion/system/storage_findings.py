"""What the host is told about the stored files: what is damaged, was recovered, or is missing."""

from collections.abc import Iterator

from companion.store import incidents
from companion.store.data_folder import DataFolder
from companion.system.doctor import WARNING, Finding


def recovery_findings(folder: DataFolder) -> Iterator[Finding]:
    """One for each kind of incident that the host has not yet seen."""
    unseen = incidents.unseen(folder)
    if any(one.kind in incidents.LOSSES_OF_GAMES for one in unseen):
        unseen = [one for one in unseen if one.kind != incidents.MENDED]  # it says nothing was lost
    for kind in incidents.KINDS:
        if alike := [one for one in unseen if one.kind == kind]:
            details = {
                "text": ", ".join(dict.fromkeys(name for one in alike for name in one.names)),
                "games": sum(one.games for one in alike),
                "moves": sum(one.moves for one in alike),
                "path": str(folder.set_aside),
            }
            yield Finding(kind, WARNING, details)
