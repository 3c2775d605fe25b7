"""Runs inside LibreOffice, and does what `Calc` in calc.py asks, a line of JSON at a time.

As a macro it needs no port, and no Python outside LibreOffice that can import uno.
"""

import json
import os
import time
import traceback

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.table import TableSortField

FILTERS = {".ods": "calc8", ".xlsx": "Calc MS Excel 2007 XML"}
REPLY = "reply: "


def properties(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Commands:
    def __init__(self):
        self.service = uno.getComponentContext().ServiceManager.createInstance
        self.desktop = self.service("com.sun.star.frame.Desktop")
        self.document = None

    def cells(self, address):
        sheet, _, address = address.rpartition("!")
        sheets = self.document.Sheets
        return (sheets.getByName(sheet) if sheet else sheets.getByIndex(0)).getCellRangeByName(address)

    def open(self, path=None):
        self.close()
        url = uno.systemPathToFileUrl(path) if path else "private:factory/scalc"
        self.document = self.desktop.loadComponentFromURL(url, "_blank", 0, ())
        self.document.CurrentController.Frame.activate()

    def close(self):
        if self.document:
            self.document.close(True)
        self.document = None

    def save(self, path):
        filter_name = FILTERS[os.path.splitext(path)[1]]
        self.document.storeToURL(uno.systemPathToFileUrl(path), properties(FilterName=filter_name))

    def put(self, address, rows):
        self.cells(address).setDataArray(rows)

    def enter(self, address, formula):
        """As typed by a GM, with the function's plain name."""
        self.cells(address).FormulaLocal = formula

    def enter_array(self, address, formula):
        self.cells(address).clearContents(FORMULA)
        cell = self.cells(address.split(":")[0])
        cell.FormulaLocal = formula
        stored, cell.Formula = cell.Formula, ""
        self.cells(address).setArrayFormula(stored)

    def fill_down(self, address):
        self.cells(address).fillAuto(uno.Enum("com.sun.star.sheet.FillDirection", "TO_BOTTOM"), 1)

    def values(self, address):
        """An error is None."""
        return self.cells(address).getDataArray()

    def shown(self, address):
        return self.cells(address).String

    def replace_all(self, old, new):
        for sheet in self.document.Sheets:
            search = sheet.createReplaceDescriptor()
            search.SearchString, search.ReplaceString = old, new
            sheet.replaceAll(search)

    def sort(self, address):
        fields = uno.Any("[]com.sun.star.table.TableSortField", (TableSortField(Field=0, IsAscending=True),))
        self.cells(address).sort(properties(SortFields=fields, ContainsHeader=False))

    def recalculate(self):
        """Gives the seconds taken."""
        start = time.perf_counter()
        self.document.calculateAll()
        return time.perf_counter() - start

    def shows_bar(self, name):
        self.service("com.sun.star.awt.Toolkit").processEventsToIdle()
        return self.document.CurrentController.hasInfobar(name)

    def wizard(self, names):
        descriptions = self.service("com.sun.star.sheet.FunctionDescriptions")
        found = {}
        for name in filter(descriptions.hasByName, names):
            entry = {field.Name: field.Value for field in descriptions.getByName(name)}
            arguments = [[each.Name, each.Description, each.IsOptional] for each in entry["Arguments"]]
            found[name] = {"help": entry["Description"], "arguments": arguments}
        return found

    def raised_by(self, service, method, arguments):
        try:
            getattr(self.service(service), method)(*arguments)
        except Exception as error:
            return error.Message


def serve(*_):
    commands = Commands()
    with open(0, encoding="utf-8", closefd=False) as requests, open(1, "w", closefd=False) as replies:
        for line in requests:
            name, arguments = json.loads(line)
            try:
                reply = {"result": getattr(commands, name)(*arguments)}
            except Exception:
                reply = {"error": traceback.format_exc()}
            print(REPLY + json.dumps(reply), file=replies, flush=True)
    commands.close()
