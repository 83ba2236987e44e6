"""Workbooks for the tests to read.

Each keyword is a sheet's title, with its rows. `hidden` has the numbers of rows to hide, and a
sheet whose title begins with `_` is hidden whole.
"""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import xlwt
from openpyxl import Workbook

_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)
_EMPTY_CELLS = '<table:table-cell table:number-columns-repeated="16000"/>'


def xlsx(hidden=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title.startswith("_") else "visible"
        for row in rows:
            sheet.append(row)
        for number in hidden:
            sheet.row_dimensions[number].hidden = True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xls(hidden=(), **sheets):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD/MM/YY")
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        sheet.visibility = int(title.startswith("_"))
        for at, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(at, column, value, *[dated] * isinstance(value, date))
        for number in hidden:
            sheet.row(number - 1).hidden = True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def ods(hidden=(), **sheets):
    """As LibreOffice writes it, with every empty cell of the sheet."""
    tables = ""
    for title, rows in sheets.items():
        style = "hidden" if title.startswith("_") else "shown"
        tables += f'<table:table table:name="{title}" table:style-name="{style}">'
        for number, row in enumerate(rows, 1):
            filtered = 'table:visibility="filter"' * (number in hidden)
            tables += ods_row("".join(map(ods_cell, row)) + _EMPTY_CELLS, filtered)
        tables += ods_row(_EMPTY_CELLS, 'table:number-rows-repeated="1048000"') + "</table:table>"
    return ods_of(tables)


def ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{cells}</table:table-row>"


def ods_cell(value):
    if value is None:
        return "<table:table-cell/>"
    if isinstance(value, str):
        typed = '"string"'
    elif isinstance(value, bool):
        typed = f'"boolean" office:boolean-value="{str(value).lower()}"'
    elif isinstance(value, date):
        typed = f'"date" office:date-value="{value.isoformat()}"'
    else:
        typed = f'"float" office:value="{value}"'
    shown = escape(value) if isinstance(value, str) else "as its format shows it"
    return (
        f"<table:table-cell office:value-type={typed}><text:p>{shown}</text:p></table:table-cell>"
    )


def ods_of(tables, prologue="", manifest="<manifest/>"):
    content = f"""{prologue}<office:document-content {_SPACES}><office:automatic-styles>
        <style:style style:name="hidden"><style:table-properties table:display="false"/>
        </style:style></office:automatic-styles>
        <office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>
        </office:document-content>"""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", manifest)
        archive.writestr("content.xml", content)
    return file.getvalue()
