"""The zip file that an xlsx or an ods is."""

import io
import zipfile
from collections.abc import Iterator

from companion.common.errors import Unreadable
from companion.documents.spreadsheets.rows import Kind, Oversize

_MAX_PARTS = 500


def open_archive(data: bytes, kind: Kind) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    if len(parts) > _MAX_PARTS or sum(p.file_size for p in parts) > kind.most_unpacked_bytes:
        raise Oversize
    if any(p.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for p in parts):
        raise Unreadable("roster-damaged")
    return archive


def xml_parts(archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    for part in archive.infolist():
        with archive.open(part) as file:
            content = file.read(part.file_size + 1)  # a bare read() trusts the stated size
        if part.filename.endswith((".xml", ".rels")):
            yield part.filename, content


def refuse_doctype(*_: object) -> None:
    """For expat. No spreadsheet writes one, and entities live in it."""
    raise Unreadable("roster-damaged")
