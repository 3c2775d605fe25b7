from typing import get_args

import pytest

from dicexl.formulas.compile.callback_names import CallbackName
from dicexl.formulas.engine.callbacks import CellCallbacks
from dicexl.formulas.engine.corrections import CORRECTIONS
from dicexl.formulas.engine.dice_calls import DiceCaller
from tests.conftest import ROOT
from tests.test_imports import imported

PARTS = ["compile", "engine", "recalc"]


@pytest.mark.parametrize("part", PARTS)
def test_a_part_imports_only_those_before_it(part):
    allowed = tuple(f"dicexl.formulas.{name}" for name in PARTS[: PARTS.index(part) + 1])
    for path in (ROOT / "dicexl" / "formulas" / part).glob("*.py"):
        for module in imported(path):
            assert not module.startswith("dicexl.formulas") or module.startswith(allowed), path


def test_the_engine_implements_every_callback_that_the_compiler_can_name():
    callbacks = CellCallbacks(None, DiceCaller(None, ""), None, [], set())
    assert sorted([*callbacks.by_name(), *CORRECTIONS, "broadcast"]) == sorted(get_args(CallbackName))
