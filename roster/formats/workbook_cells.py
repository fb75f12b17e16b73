"""A program that prints a workbook's sheets as CSV, in a JSON object by their names.

It runs in a process of its own, because a tiny file can ask the library for any amount of memory.
"""

import csv
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MAX_MEMORY = 150 * 1024 * 1024
MAX_SHEETS = 10


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = {}
    for name in names[:MAX_SHEETS]:
        text, rows = io.StringIO(), book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_text, r) for r in rows)
        sheets[name] = text.getvalue()
    answer = json.dumps(sheets, ensure_ascii=False).encode()
    sys.stdout.buffer.write(answer[: int(sys.argv[1]) + 1])


if __name__ == "__main__":
    main()
