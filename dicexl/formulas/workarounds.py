"""Translate a call to an ordinary function, steering round what the engine is known to get wrong."""

from dicexl.formulas import recipe
from dicexl.formulas.operators import Piece, call, corrected
from dicexl.formulas.range_calls import RangeCalls
from dicexl.formulas.recipe import ADDRESS, FOR_EACH, RANDOM
from dicexl.formulas.references import WHOLE_SHEET, Edge, Reference, fixed
from dicexl.formulas.syntax import Node, literal
from dicexl.formulas.trusted import (
    CANNOT_BE_MAPPED,
    CONDITIONAL,
    COUNT_ON_BLANK_ENDS,
    MAKE_ARRAYS,
    MAP_BY_THEMSELVES,
    MAY_GIVE_RANGES,
    PLAIN_FORMAT,
    ROUND_OFF,
    TRUSTED,
)

_REPLACED = {"LOWER": recipe.LOWER, "TRIM": recipe.TRIM, "UPPER": recipe.UPPER}


class Workarounds(RangeCalls):
    def trusted_call(
        self, name: str, arguments: list[list[Node]], pieces: list[Piece], first_slot: int
    ) -> Piece:
        """`first_slot` is the index of the first reference within the call."""
        self._note_special(name, arguments, pieces, first_slot)
        if name in _REPLACED and len(pieces) == 1:
            return self.cell_by_cell(call(_REPLACED[name], pieces), pieces)
        if lookup := self.nearest_lookup(name, pieces):
            return lookup
        if name in CONDITIONAL:
            name, pieces = self.conditional(name, pieces)
        elif pieces:
            pieces = self._corrected(name, pieces)
        kinds = [TRUSTED[name].takes(index) for index in range(len(pieces))]
        singles = [piece for piece, kind in zip(pieces, kinds, strict=True) if kind in "vt"]
        branches = [piece for piece, kind in zip(pieces, kinds, strict=True) if kind == "b"]
        rolls = any(piece.rolls for piece in pieces)
        if name in MAP_BY_THEMSELVES:
            return self.cell_by_cell(call(name, pieces), pieces)
        if any(piece.many for piece in singles) and name not in CANNOT_BE_MAPPED | MAKE_ARRAYS:
            if name == "INDEX" and self.may_be_endless(pieces[0]):
                self.distrust("gives INDEX a whole row or column, and several places in it")
            given = [Piece(f'"{name}"'), *(piece if piece.code else self.blank() for piece in pieces)]
            return self.cell_by_cell(call(FOR_EACH, given), singles + branches)._replace(rolls=rolls)
        # INDEX(A:C,0,2) stays open, as it may be on its way to a callback.
        if name in COUNT_ON_BLANK_ENDS and not (name == "INDEX" and {"", "0"} & {p.code for p in pieces}):
            for piece, kind in zip(pieces, kinds, strict=True):
                if kind != "v":
                    self.in_full(piece)
        pieces = [
            self.only_one(piece) if kind in "vt" else piece for piece, kind in zip(pieces, kinds, strict=True)
        ]
        if (name, len(pieces)) in (("RAND", 0), ("RANDBETWEEN", 2)):
            return Piece(self._random(pieces), rolls=rolls)
        if name in ("ROW", "COLUMN") and pieces and (pieces[0].many or pieces[0].may_be_many):
            size = f"ROWS({pieces[0].code}),1" if name == "ROW" else f"1,COLUMNS({pieces[0].code})"
            return Piece(f"SEQUENCE({size},{call(name, pieces)})", True, rolls)
        if name == "INDIRECT" and pieces:
            is_read = "FALSE" if self.open_places else "TRUE"
            pieces = [Piece(f"{ADDRESS}({{0}},{self.next_number()},{pieces[0].code},{is_read})")]
        if name == "OFFSET" and 3 <= len(pieces) <= 5 and pieces[0].slot is not None and not self.open_places:
            steps = [Piece(piece.code or "0") for piece in [*pieces[1:], Piece(""), Piece("")][:4]]
            pieces[1] = self.checked(recipe.OFFSET_ROWS, Piece(str(pieces[0].slot)), *steps)
        many = name in MAKE_ARRAYS or any(piece.many for piece in branches if name != "XLOOKUP")
        may_be_many = name in MAY_GIVE_RANGES or any(piece.may_be_many for piece in branches)
        return Piece(call(name, pieces), many, rolls, may_be_many)

    def _corrected(self, name: str, pieces: list[Piece]) -> list[Piece]:
        first, *rest = pieces
        if name in ROUND_OFF:
            return [corrected(recipe.ROUNDED, first), *rest]
        match name:
            case "COUNT":  # It would pass on an error that doesn't come in a range.
                return [
                    p._replace(code=f'IFERROR({p.code},"")') if p.code and p.slot is None else p
                    for p in pieces
                ]
            case "SEARCH":
                return [*(corrected(recipe.CASELESS, piece) for piece in pieces[:2]), *pieces[2:]]
            case "SWITCH":
                compared = {0, *range(1, len(pieces) - 1, 2)}
                return [corrected(recipe.COMPARABLE, p) if i in compared else p for i, p in enumerate(pieces)]
            case "XLOOKUP" | "XMATCH":
                return self.made_exact(name, pieces)
            case "SUMPRODUCT":
                return [self.checked(recipe.MULTIPLIABLE, piece) for piece in pieces]
            case "SORT":
                return [self.checked(recipe.SORTABLE, *pieces[:4]), *rest]
            case "SORTBY":
                return [self.checked(recipe.ORDERABLE, p) if i % 2 else p for i, p in enumerate(pieces)]
            case "UNIQUE":
                return [self.checked(recipe.DISTINGUISHABLE, first), *rest]
            case "REPLACE":
                return [self.checked(recipe.REPLACEABLE, *pieces[:2]), *rest] if rest else pieces
            case "CODE":
                return [self.checked(recipe.CODED, first), *rest]
        return pieces

    def _random(self, bounds: list[Piece]) -> str:
        share = f"{RANDOM}({{0}},{self.next_number()})"
        if not bounds:
            return share
        low, high = f"(-INT(-({bounds[0].code})))", f"INT({bounds[1].code})"
        return f"IF({low}>{high},#NUM!,{low}+INT({share}*({high}-{low}+1)))"

    def _note_special(
        self, name: str, arguments: list[list[Node]], pieces: list[Piece], first_slot: int
    ) -> None:
        last = literal(arguments[-1]) if arguments else None
        if name == "TEXT" and not (isinstance(last, str) and PLAIN_FORMAT.fullmatch(last)):
            self.distrust("uses TEXT with a format that dicexl can't work out")
        elif name.startswith(("CEILING", "FLOOR")) and len(pieces) > 1 and not _is_exact_step(arguments[1]):
            self.distrust(f"uses {name} with a step that isn't a number such as 5 or 0.5")
        elif name == "TAKE" and not all(arguments):
            self.distrust("uses TAKE with an argument left out")
        elif name in ("TEXTAFTER", "TEXTBEFORE") and len(pieces) > 3 and pieces[3].code not in ("", "0"):
            self.distrust(f"has {name} ignore case")
        elif _needs_every_cell(name, pieces) and any(map(self.may_be_endless, pieces)):
            self.distrust(f"gives {name} a whole row or column")
        elif name == "INDIRECT" and len(pieces) > 1 and pieces[1].code not in ("TRUE", "TRUE()", "1"):
            self.distrust("uses INDIRECT with an R1C1 address")
        elif name == "OFFSET" and pieces:
            self._note_offset(pieces[0], first_slot, arguments[1:])
        elif name in ("SUMIF", "AVERAGEIF") and len(pieces) == 3:
            self._check_same_size(name, pieces[0], pieces[2])

    def _note_offset(self, base: Piece, first_slot: int, arguments: list[list[Node]]) -> None:
        """OFFSET may read all of its rows or columns, unless it moves along them by a constant."""
        references = self.recipe.references
        if base.slot is None or references[base.slot].part != "all":
            sheets = {reference.sheet for reference in references[first_slot:]}
            self.recipe.spans += [[fixed(sheet, WHOLE_SHEET)] for sheet in sheets or self.scope.sheets]
            return
        rows, columns, height, width = [
            literal(nodes) if nodes else 0.0 for nodes in [*arguments, *[[]] * 4][:4]
        ]
        start = references[base.slot]
        top, bottom = _reach(start.top, start.bottom, rows, height, WHOLE_SHEET.bottom)
        left, right = _reach(start.left, start.right, columns, width, WHOLE_SHEET.right)
        self.recipe.spans.append([Reference(start.sheet, top, left, bottom, right)])
        # An earlier one is a variable of LET, whose values may be wanted elsewhere.
        if base.slot >= first_slot:
            references[base.slot] = start._replace(part="place")

    def _check_same_size(self, name: str, tested: Piece, summed: Piece) -> None:
        """SUMIF stretches its last range to the size of its first, and so reads cells it doesn't name."""
        if tested.slot is None or summed.slot is None:
            return
        references = self.recipe.references[tested.slot], self.recipe.references[summed.slot]
        areas = [reference.area(*self.at[1:]) for reference in references]
        if len({(area.bottom - area.top, area.right - area.left) for area in areas if area}) > 1:
            self.distrust(f"gives {name} two ranges of different sizes")
            self.recipe.spans.append([fixed(references[1].sheet, WHOLE_SHEET)])


def _needs_every_cell(name: str, pieces: list[Piece]) -> bool:
    if name == "TEXTJOIN":
        return len(pieces) > 1 and pieces[1].code not in ("1", "TRUE", "TRUE()")
    return name in MAKE_ARRAYS or (name == "SUMPRODUCT" and len(pieces) > 1)


def _is_exact_step(nodes: list[Node]) -> bool:
    """The engine takes FLOOR(0.3, 0.1) to be 0.2, and goes the wrong way with a step below zero."""
    step = literal(nodes)
    return isinstance(step, float) and step > 0 and (step * 8).is_integer()


def _reach(first: Edge, last: Edge, step: object, size: object, limit: int) -> tuple[Edge, Edge]:
    if not isinstance(step, float) or not isinstance(size, float) or not (0 <= size < limit > abs(step)):
        return Edge(1), Edge(limit)
    if size:
        last = first._replace(number=first.number + int(size) - 1)
    return first._replace(number=first.number + int(step)), last._replace(number=last.number + int(step))
