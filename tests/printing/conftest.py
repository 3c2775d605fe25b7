import sys
from typing import NamedTuple

import pytest
import typst

from dicexl.cli import main
from dicexl.printing import typesetting

_OWN_FONTS = typst.Fonts(include_system_fonts=False)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(typesetting, "fonts", lambda: _OWN_FONTS)


@pytest.fixture(params=["a4", "letter"])
def paper(request):
    return request.param


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The dicexl command, in an empty folder. It must succeed unless it is expected to be `refused`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, refused=False):
        monkeypatch.setattr(sys, "argv", ["dicexl", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        outcome = Outcome(ending.value.code or 0, *capsys.readouterr())
        assert outcome.status == int(refused), outcome.err
        return outcome

    return run
