"""A made-up person who fills in the sheets of `next` and `check`."""

import openpyxl


def labels_by_text(frame):
    return dict(zip(frame["text"], frame["label"], strict=True))


def fill_in(path, labels, column="label"):
    book = openpyxl.load_workbook(path)
    header, *rows = book.worksheets[0].rows
    titles = [cell.value for cell in header]
    for row in rows:
        row[titles.index(column)].value = labels[row[titles.index("text")].value]
    book.save(path)
