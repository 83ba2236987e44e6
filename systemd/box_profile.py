"""box_profile.py FILE [PORT]: checks a profile and prints it, with that port and its comments."""

import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from companion.box.profile import Profile, ProfileError, load_profile, profile_text
from companion.cli.terminal import wording


def with_port(text: str, port: int) -> str:
    # Only [server] has a port.
    setting = r"(?im)^([^#\n]*?\bport[\"']?\s*=\s*)[\"'“”]?[0-9_]+[\"'“”]?"
    header = r"(?im)^[ \t]*\[\s*server\s*\].*"
    if re.search(setting, text):
        return re.sub(setting, rf"\g<1>{port}", text, count=1)
    if re.search(header, text):
        return re.sub(header, rf"\g<0>\nport = {port}", text, count=1)
    return f"{text.rstrip()}\n\n[server]\nport = {port}\n"


def loads_as(text: str, wanted: Profile) -> bool:
    with tempfile.NamedTemporaryFile() as file:
        file.write(text.encode())
        file.flush()
        try:
            return load_profile(Path(file.name)) == wanted
        except ProfileError:
            return False


def main(path: Path, port: int | None) -> None:
    try:
        config = load_profile(path)
    except ProfileError as error:
        sys.exit(f"{path}: {wording().refusal(error.refusal)}")
    text = profile_text(path)
    if port is not None and port != config.port:
        text = with_port(text, port)
        if not loads_as(text, replace(config, port=port)):
            sys.exit(f"{path}: put port = {port} in its [server] section.")
    sys.stdout.buffer.write(text.encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
