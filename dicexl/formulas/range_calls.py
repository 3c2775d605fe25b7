"""Translate the calls that search or test ranges, whose blank ends the engine cuts off."""

from string import Formatter

from dicexl.formulas import recipe
from dicexl.formulas.operands import Operands
from dicexl.formulas.operators import Piece, call

_EXACT = ("", "0", "FALSE", "FALSE()")


class RangeCalls(Operands):
    def in_full(self, piece: Piece) -> None:
        """Keep the engine from stopping each whole column in the piece at its own last value."""
        references = self.recipe.references
        for slot in _slots(piece):
            if references[slot].extent == "open":
                references[slot] = references[slot]._replace(extent="full")
        self.recipe.looks_up_in_full |= recipe.ADDRESS in piece.code

    def may_be_endless(self, piece: Piece) -> bool:
        if piece.slot is None and not piece.may_be_many:
            return False
        return any(self.recipe.references[slot].is_endless for slot in _slots(piece))

    def nearest_lookup(self, name: str, pieces: list[Piece]) -> Piece | None:
        """LOOKUP, or a MATCH, VLOOKUP or HLOOKUP that may not be exact. None for any other call."""
        least = {"LOOKUP": 2, "MATCH": 2, "VLOOKUP": 3, "HLOOKUP": 3}.get(name)
        if least is None or len(pieces) - least not in (0, 1) or not all(p.code for p in pieces[:least]):
            return None
        sought, table, *rest = pieces
        if name == "LOOKUP":
            code = self._lookup(sought, table, *rest)
        else:
            if len(pieces) > least and pieces[least].code in _EXACT:
                return None
            rest = [self.only_one(piece) for piece in rest]
            mode = rest[-1] if len(pieces) > least else Piece("1")
            if name == "MATCH":
                code = self.checked(recipe.MATCH, sought, self._used(table), mode).code
            else:
                lines = Piece(call("ROWS" if name == "HLOOKUP" else "COLUMNS", [self._measured(table)]))
                across = Piece(str(name == "HLOOKUP").upper())
                code = self.checked(recipe.IN_TABLE, sought, self._used(table), rest[0], across, lines).code
            if mode.code not in ("1", "-1", "TRUE", "TRUE()"):
                if sought.many:
                    return self.distrusted(f"gives {name} several values, and a mode that isn't typed out")
                exact = [self.only_one(sought), table, *rest[:-1], Piece("0")]
                code = f"IF({mode.code},{code},{call(name, exact)})"
        return self.cell_by_cell(code, [sought])._replace(rolls=any(piece.rolls for piece in pieces))

    def made_exact(self, name: str, pieces: list[Piece]) -> list[Piece]:
        """The arguments of XLOOKUP or XMATCH, seeking exactly the key that it would settle for."""
        index = 4 if name == "XLOOKUP" else 2
        mode, order = [self.only_one(piece) for piece in [*pieces[index:], Piece(""), Piece("")][:2]]
        is_plain = mode.code in ("", "0", "2") and order.code in ("", "1", "-1")
        if is_plain or not (pieces[0].code and pieces[1].code):
            return pieces
        mode, order = Piece(mode.code or "0"), Piece(order.code or "1")
        key = self.checked(recipe.NEAREST, pieces[0], self._used(pieces[1]), mode, order)
        return [key, *pieces[1:index], Piece("0"), Piece(f"SIGN({order.code})")]

    def conditional(self, name: str, pieces: list[Piece]) -> tuple[str, list[Piece]]:
        """Of COUNTIF, SUMIF and their kin, the one that minds the blanks below a sheet's last row."""
        first = 2 if name.endswith("IFS") and name != "COUNTIFS" else 1
        pieces = [
            self.checked(recipe.CRITERION, piece, Piece(f'"{name}"'))
            if index >= first and (index - first) % 2 == 0 and piece.code and not piece.code.isdigit()
            else piece
            for index, piece in enumerate(pieces)
        ]
        if name in ("SUMIF", "AVERAGEIF") and len(pieces) == 3 and pieces[2].code:
            tested, criterion, summed = pieces
            if tested.slot is None or summed.slot is None:
                sizes = [Piece(call(size, [p])) for p in (tested, summed) for size in ("ROWS", "COLUMNS")]
                check = self.checked(recipe.SAME_SIZE, *sizes).code
                self.in_full(Piece(check))
                criterion = criterion._replace(code=f"IF({check},0,{criterion.code or 0})", slot=None)
            return f"{name}S", [summed, tested, criterion]
        if name.startswith("COUNTIF") and len(pieces) % 2 == 0 and pieces and all(p.code for p in pieces):
            name = "COUNTIF" if len(pieces) == 2 else name
            if name == "COUNTIFS" or (pieces[1].many and self.may_be_endless(pieces[0])):
                slots = [Piece(str(-1 if piece.slot is None else piece.slot)) for piece in pieces[::2]]
                pairs = [part for pair in zip(pieces[1::2], slots, strict=True) for part in pair]
                pieces[1] = self.checked(recipe.COUNTABLE, *pairs)
        return name, pieces

    def _lookup(self, sought: Piece, keys: Piece, results: Piece | None = None) -> str:
        if results and results.code:
            size = Piece("*".join(call(size, [self._measured(results)]) for size in ("ROWS", "COLUMNS")))
            return self.checked(recipe.IN_LINES, sought, self._used(keys), self._used(results), size).code
        rows, columns = (call(size, [self._measured(keys)]) for size in ("ROWS", "COLUMNS"))
        last, across = Piece(f"MIN({rows},{columns})"), Piece(f"{columns}>{rows}")
        return self.checked(recipe.IN_TABLE, sought, self._used(keys), last, across, last).code

    def _used(self, piece: Piece) -> Piece:
        """A callback pays for each cell that it is given, so it gets none from far below the last row."""
        if piece.slot is None:
            return piece
        return self.slot(self.recipe.references[piece.slot]._replace(extent="used"))

    def _measured(self, piece: Piece) -> Piece:
        if piece.slot is None:
            return piece
        return self.slot(self.recipe.references[piece.slot]._replace(extent="full"))


def _slots(piece: Piece) -> list[int]:
    return [int(field) - 1 for _, field, _, _ in Formatter().parse(piece.code) if field and field != "0"]
