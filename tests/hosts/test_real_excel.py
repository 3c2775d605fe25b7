"""Collected only where Excel is installed. It needs "Trust access to the VBA project object model"."""

import subprocess
import sys


def test_excel_calculates_every_function_as_python_does():
    run = subprocess.run([sys.executable, "-m", "dicexl", "excel", "check"], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
