"""build.py PYTHON FILES: turns Windows' Python, with our wheel in it, into the installer's files.

scripts/make-windows runs this, with a Wine prefix ready.
"""

import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterable
from importlib.metadata import distributions
from pathlib import Path

from packaging.utils import canonicalize_name
from PIL import Image

HERE = Path(__file__).resolve().parent
ICON = HERE.parents[1] / "web/static/icon.svg"
FELT = "#12261f"
LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)

# For a Pi's pins and screen, for Linux's desktop, or needed only by those.
UNUSED_PACKAGES = {
    *("cbor2", "colorzero", "gpiozero", "jeepney"),
    *("luma-core", "luma-oled", "setuptools", "smbus2"),
}
UNUSED_FILES = [
    *(f"DLLs/{name}" for name in ("*.ico", "*test*", "_msi.*", "_tkinter.*", "xxlimited*")),
    *(f"Lib/{name}" for name in ("distutils", "ensurepip", "idlelib", "lib2to3", "msilib")),
    *(f"Lib/{name}" for name in ("pydoc_data", "test", "*/test", "tkinter", "turtle*", "venv")),
    *(f"Lib/site-packages/{name}" for name in ("PIL/_avif.*", "luma", "share", "README.txt")),
    "Lib/site-packages/font_source_sans_pro/files/*.otf",
    "Lib/site-packages/**/*.c",
    "Lib/site-packages/*.dist-info/direct_url.json",  # names a folder of the builder's
    "**/__pycache__",
]
BESIDE_PYTHON = ["python.exe", "pythonw.exe", "python3*.dll", "vcruntime140.dll", "zlib.dll"]
# Wine has many more, so a DLL that is missing from this list could pass every test there.
IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-(core|crt)-.*|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|iphlpapi|kernel32"
    r"|ntdll|ole32|oleaut32|psapi|rpcrt4|user32|version|winmm|ws2_32)\.dll"
)


def delete(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def trim(python: Path) -> None:
    packages = python / "Lib/site-packages"
    for package in list(distributions(path=[str(packages)])):
        if canonicalize_name(package.name) in UNUSED_PACKAGES:
            tops = {file.parts[0] for file in package.files or []} - {".."}
            delete(packages / top for top in tops)
    for pattern in UNUSED_FILES:
        delete(python.glob(pattern))


def gather(python: Path, program: Path) -> None:
    program.mkdir(parents=True)
    for pattern in BESIDE_PYTHON:
        for file in python.glob(pattern):
            shutil.copy(file, program)
    shutil.copy(HERE / "start.py", program)
    shutil.copytree(python / "DLLs", program / "DLLs")
    shutil.move(python / "Lib/site-packages", program / "packages")
    # With this file, Python heeds no PYTHONPATH, PYTHONHOME, registry key or user's site.
    (dll,) = program.glob("python3?*.dll")
    dll.with_suffix("._pth").write_text("library.zip\nDLLs\npackages\n")


def under_wine(python: Path, *arguments: str) -> None:
    command = ["wine", str(python / "python.exe"), "-I", *arguments]
    done = subprocess.run(command, input=b"", capture_output=True, cwd=python)
    if done.returncode:
        sys.exit((done.stdout + done.stderr).decode(errors="replace"))


def compile_bytecode(python: Path) -> None:
    """By the Python that will read it. A file's time may change, so none is checked."""
    compile_all = ["-m", "compileall", "-q", "-f", "--invalidation-mode", "unchecked-hash"]
    under_wine(python, "-B", *compile_all, "-s", "Lib", "Lib/site-packages")
    under_wine(python, "-B", *compile_all, "-s", "Lib", "-b", "-x", "site-packages", "Lib")


def pack_the_library(python: Path, program: Path) -> None:
    """One file is installed, and checked for viruses, sooner than six hundred."""
    with zipfile.ZipFile(program / "library.zip", "w") as library:
        for file in sorted((python / "Lib").rglob("*.pyc")):
            library.write(file, file.relative_to(python / "Lib"))


def missing_dlls(program: Path) -> list[str]:
    """What a file imports that is not beside it, beside Python, or in Windows."""
    missing = []
    for file in sorted(program.rglob("*")):
        if file.suffix in (".exe", ".dll", ".pyd"):
            near = {other.name.lower() for other in (*file.parent.iterdir(), *program.iterdir())}
            headers = subprocess.check_output(["env", "LC_ALL=C", "objdump", "-p", file], text=True)
            missing += [
                f"{file.relative_to(program)} needs {dll}"
                for dll in re.findall(r"dll name: (\S+)", headers.lower())
                if dll not in near and not IN_WINDOWS_10.fullmatch(dll)
            ]
    return missing


def write_licences(python: Path, program: Path) -> None:
    carried = {file.name for file in program.rglob("*.dll")}
    parts = {"NSIS, which made the installer": [Path("/usr/share/doc/nsis/copyright")]}
    for record in sorted(python.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if carried & {Path(file).name for file in package["files"]}:
            texts = Path(package["extracted_package_dir"], "info/licenses").glob("*")
            title = f"{package['name']} {package['version']} ({package['license']})"
            parts[title] = [text for text in texts if text.suffix not in (".RTF", ".DOCX")]
    for wheel in distributions(path=[str(program / "packages")]):
        found = [Path(file.locate()) for file in wheel.files or [] if LICENCE.match(file.name)]
        found += HERE.glob(f"licences/{wheel.name}.txt")  # for a wheel that leaves its own out
        if not found:
            sys.exit(f"{wheel.name} comes with no licence.")
        parts[f"{wheel.name} {wheel.version}"] = found
    with (program / "LICENCES.txt").open("w", encoding="utf-8", newline="\r\n") as licences:
        for title in sorted(parts, key=str.lower):
            print("=" * 79, title, "=" * 79, sep="\n", file=licences)
            for text in sorted(parts[title]):
                print(text.read_text(encoding="utf-8", errors="replace"), file=licences)


def draw_the_icon(files: Path) -> None:
    drawn = subprocess.check_output(["rsvg-convert", "--width=256", "--height=256", ICON])
    icon = Image.open(io.BytesIO(drawn))
    icon.save(files / "program/cuccu.ico")
    welcome = Image.new("RGB", (328, 628), FELT)  # twice the page's size, for a dense screen
    welcome.paste(icon, (36, 150), icon)
    welcome.save(files / "welcome.bmp")


def build(python: Path, files: Path) -> None:
    program = files / "program"
    trim(python)
    compile_bytecode(python)
    gather(python, program)
    pack_the_library(python, program)
    if missing := missing_dlls(program):
        sys.exit("\n".join(["A clean Windows would lack these:", *missing]))
    under_wine(program, "-B", "-c", "import companion.app.assembly, fpdf, openpyxl, ssl, wakepy")
    under_wine(program, "-B", "-c", "import dns.message, serial.tools.list_ports, xlrd")
    write_licences(python, program)
    draw_the_icon(files)


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
