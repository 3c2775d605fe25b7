import sys

import pytest

from dicexl.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The dicexl command, in an empty folder. It must succeed, and gives what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["dicexl", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        assert not ending.value.code, err
        return out

    return run
