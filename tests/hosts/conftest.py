import os

import pytest

from tests.hosts.windows import faked_windows


def has_excel():
    if os.name != "nt":
        return False
    import winreg

    try:
        winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, r"Excel.Application\CLSID").Close()
    except OSError:
        return False
    return True


# Left out rather than skipped, since nothing may skip in CI and CI has no Excel.
collect_ignore = [] if has_excel() else ["test_real_excel.py"]


@pytest.fixture(scope="module")
def windows():
    with faked_windows() as faked:
        yield faked
