"""Imports all that the installed daemon ever imports, since pip's word is not enough.

On Python 3.13, for one, pip is content with an empty lgpio.
"""

import ast
import contextlib
import importlib
import sys
import tempfile
from pathlib import Path

import companion


def imported_modules(package: Path) -> set[str]:
    """Those imported inside functions too, as the drivers are."""
    names: set[str] = set()
    for source in package.rglob("*.py"):
        if source.is_relative_to(package / "systemd"):  # scripts that the daemon never runs
            continue
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
    return names - {"_typeshed"}


def main() -> None:
    names = imported_modules(Path(companion.__file__).parent)
    # lgpio makes a pipe in the working directory.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name in sorted(names):
            try:
                importlib.import_module(name)
            except Exception as error:
                sys.exit(f"{name} cannot be imported: {error!r}")
    if not hasattr(sys.modules["lgpio"], "gpiochip_open"):
        sys.exit("lgpio is an empty shell. It must come from apt's python3-lgpio.")


if __name__ == "__main__":
    main()
