import io
import random
import zipfile
from contextlib import suppress

import pytest

from core.errors import Problem, TooBig
from tests.roster.test_importing import read, zipped
from tests.roster.test_sample_lists import FOLDER

OFFICE = "urn:oasis:names:tc:opendocument:xmlns"
FANGS = (FOLDER / "red-fangs.xlsx").read_bytes()


def cell(value, more=""):
    if isinstance(value, str):
        return f'<table:table-cell office:value-type="string"{more}><text:p>{value}</text:p></table:table-cell>'  # noqa: E501
    return f'<table:table-cell office:value-type="float" office:value="{value}"{more}/>'


def rows(*values):
    return "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in values
    )


def ods(**sheets):
    names = " ".join(f'xmlns:{each}="{OFFICE}:{each}:1.0"' for each in ("office", "table", "text"))
    tables = "".join(
        f'<table:table table:name="{n}">{body}</table:table>' for n, body in sheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{OFFICE}:manifest:1.0"/>',
        "content.xml": f"<office:document-content {names}>{body}</office:document-content>",
    }
    return zipped(files, zipfile.ZIP_STORED)


def with_sheet(change):
    with zipfile.ZipFile(io.BytesIO(FANGS)) as book:
        files = {name: book.read(name) for name in book.namelist()}
    return zipped(files | {(name := "xl/worksheets/sheet1.xml"): change(files[name])})


def test_the_sheet_with_a_header_is_read_and_the_others_are_told_of():
    troop = rows(["Squad", "Model", "Qty"], ["Señores", "Baboon", 5.0])
    found = read(ods(Prices=rows(["Bananas", 3]), List=troop))
    assert (found.troop.squads[0].name, found.appraisal.cost) == ("Señores", 60)
    assert found.notices == ["Read the sheet “List”, and passed over “Prices”."]


def test_a_tiny_workbook_with_a_far_cell_is_refused():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    with pytest.raises(TooBig, match="too big to read"):
        read(with_sheet(lambda xml: xml.replace(b"</sheetData>", far)))


def test_so_is_one_that_repeats_a_cell_millions_of_times():
    wide = cell("x", ' table:number-columns-repeated="16000"')
    with pytest.raises(TooBig, match="too big to read"):
        read(ods(A=f'<table:table-row table:number-rows-repeated="5000">{wide}</table:table-row>'))


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_workbook_is_read_or_refused(seed):
    def spoil(content):
        at = pick.randrange(len(content))
        return content[:at] + pick.choice([b"", b"9", b"<", b'"', b"-1"]) + content[at + 2 :]

    pick = random.Random(seed)
    with suppress(Problem):
        assert read(with_sheet(spoil) if seed % 4 else spoil(FANGS)).appraisal.cost > 0
