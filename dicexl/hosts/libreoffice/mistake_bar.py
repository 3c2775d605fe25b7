"""The bar above the sheet that says what to fix, since an error value in Calc can't carry words."""

from __future__ import annotations

from typing import Any

import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.frame.InfobarType import WARNING

from dicexl.hosts.libreoffice.names import IDENTIFIER


class MistakeBar(unohelper.Base, XCallback):
    """Shows the first mistake of the latest calculation, and closes after one with none."""

    def __init__(self, context: Any) -> None:
        self._desktop = context.getValueByName("/singletons/com.sun.star.frame.theDesktop")
        self._when_idle = context.ServiceManager.createInstance("com.sun.star.awt.AsyncCallback")
        self._sentence: str | None = None
        self._showing = self._waiting = False

    def note(self, sentence: str | None) -> None:
        """Record a call's mistake, or None. The bar waits, as no window may change mid-calculation."""
        self._sentence = self._sentence or sentence
        if (sentence or self._showing) and not self._waiting:
            self._waiting = True
            self._when_idle.addCallback(self, None)

    def notify(self, _: object) -> None:
        """LibreOffice calls this once the calculation is over."""
        sentence, self._sentence = self._sentence, None
        self._showing, self._waiting = sentence is not None, False
        frame = self._desktop.getCurrentFrame()
        view = frame and frame.getController()
        # A conversion on the command line has no window.
        if not hasattr(view, "appendInfobar"):
            return
        if view.hasInfobar(IDENTIFIER):
            view.removeInfobar(IDENTIFIER)
        if sentence:
            view.appendInfobar(IDENTIFIER, "", sentence, WARNING, (), True)
