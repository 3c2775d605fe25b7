"""Start and stop a hidden Excel, separate from any that the GM has open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pywintypes
import win32api
import win32con
import win32event
import xlwings

from dicexl.errors import DiceError
from dicexl.hosts.excel.diagnosis import STORE_EXCEL, is_from_store

# A hidden Excel that shows a dialogue waits for ever, and so would we.
PATIENCE_SECONDS = 300
_QUIT_MILLISECONDS = 3000


@contextmanager
def opened_in_excel(path: Path) -> Iterator[xlwings.Book]:
    """Open `path` in a hidden Excel, which is gone afterwards. Whatever was not saved is dropped."""
    try:
        excel = xlwings.App(visible=False, add_book=False)
    except pywintypes.com_error as error:
        raise DiceError(
            f"Excel could not be started ({_reason(error)}). Install desktop Excel, or use "
            '"dicexl libreoffice install" or "dicexl fill".'
        ) from error
    # A handle is safe to terminate later, whereas a process id may be reused by another program.
    process = win32api.OpenProcess(win32con.PROCESS_TERMINATE | win32con.SYNCHRONIZE, False, excel.pid)
    watchdog = threading.Timer(PATIENCE_SECONDS, _terminate, [process])
    watchdog.start()
    try:
        if is_from_store(excel.path):
            raise DiceError(STORE_EXCEL)
        # With events off, the workbook's own macros don't run as it opens or is saved.
        excel.display_alerts = excel.enable_events = False
        yield excel.books.open(path, update_links=False, ignore_read_only_recommended=True, add_to_mru=False)
    except pywintypes.com_error as error:
        raise DiceError(
            f"Excel stopped with an error ({_reason(error)}). Open Excel, answer any question that it asks, "
            "close it, and try again."
        ) from error
    finally:
        if _quit(excel, path):
            win32event.WaitForSingleObject(process, _QUIT_MILLISECONDS)
            _terminate(process)
        watchdog.cancel()


def _quit(excel: xlwings.App, ours: Path) -> bool:
    """Quit, or return False if the GM now uses this Excel. xlwings' own quit would kill others too."""
    with suppress(pywintypes.com_error):
        for book in list(excel.books):
            if book.name.startswith(ours.stem):
                book.close()
        if len(excel.books):
            # Windows may hand a workbook that the GM double-clicks to any Excel, even ours.
            excel.display_alerts = excel.enable_events = excel.visible = True
            excel.api.UserControl = True
            return False
        excel.api.Quit()
    return True


def _terminate(process: object) -> None:
    # It fails if Excel has already gone.
    with suppress(pywintypes.error):
        win32api.TerminateProcess(process, 1)


def _reason(error: Exception) -> str:
    _, summary, details, _ = error.args
    return str((details and details[2]) or summary).strip().rstrip(".")
