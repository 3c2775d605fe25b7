"""The functions for Excel on Windows: the module that xlwings imports them from.

Workbooks store this module's name, so it can never change.
"""

import atexit
import sys

import xlwings

from dicexl.functions.catalogue import FUNCTIONS
from dicexl.hosts.excel.udfs import make_udf

if sys.platform == "win32":
    # On exit xlwings kills every Excel in which it sees no workbook window, whoever started it.
    atexit.unregister(xlwings._xlwindows.cleanup)

globals().update({name: make_udf(function) for name, function in FUNCTIONS.items()})
