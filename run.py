"""Run dicexl from a clone, setting it up in .venv the first time.

python run.py fill samples/campaign.xlsx --pdf    (or any other dicexl command)
python run.py test                                (any further words go to pytest)
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(extras: str) -> None:
    """Install again only when the requirements have changed, or the folder has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up dicexl in {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".{extras}"]
    if subprocess.call([str(PYTHON), *install], cwd=ROOT):
        sys.exit("The set-up failed for the reason above. It needs the internet; run this again to retry.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("dicexl needs Python 3.11 or newer, from https://www.python.org/downloads/")
    if sys.argv[1:2] == ["test"]:
        set_up("[test]")
        return subprocess.call([str(PYTHON), "-m", "pytest", *sys.argv[2:]], cwd=ROOT)
    set_up("")
    return subprocess.call([str(PYTHON), "-m", "dicexl", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
