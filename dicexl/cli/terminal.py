"""Plain output, so that a name such as [red] is shown as it was typed."""

from __future__ import annotations

import io
import sys


def tolerate_any_text() -> None:
    """A pipe on Windows may be unable to encode a name, which is no reason to fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(text: str) -> None:
    print(text)


def warn(text: str) -> None:
    complain(f"Warning: {text}")


def complain(text: str) -> None:
    sys.stdout.flush()
    print(text, file=sys.stderr)
