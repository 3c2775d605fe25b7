"""Translate a formula's references and constants, and keep track of which stand for many values."""

from enum import Enum, auto
from itertools import count

from dicexl.formulas.operators import Piece, call
from dicexl.formulas.recipe import NOWHERE, ONE, UNREADABLE, Recipe
from dicexl.formulas.references import Position, Reference, area_reference, fixed, without_slots
from dicexl.formulas.scope import Scope
from dicexl.formulas.syntax import Token
from dicexl.tables.cells import Area


class Mode(Enum):
    """What becomes of a range where one value is wanted."""

    PLAIN = auto()  # The cell in line with the formula is taken.
    UNSURE = auto()  # Programs differ, as in SUM(A1:A3*2) that was not entered as an array formula.
    ARRAY = auto()  # Each of its cells is worked through.


class Operands:
    def __init__(self, scope: Scope, at: Position) -> None:
        self.scope, self.at = scope, at
        self.recipe = Recipe()
        self.next_number = count(1).__next__
        # Checks are numbered apart, so that adding one moves no RAND.
        self._next_check = count(-1, -1).__next__
        # How many calls of ours, and how many arguments whose place alone matters, are still open.
        self.open_calls = self.open_places = 0

    def token(self, token: Token, in_name: bool) -> Piece:
        """Any token but a defined name. References in a name are written as if from A1."""
        if token.kind in ("text", "number", "error", "constants"):
            return Piece(without_slots(token.text), token.kind == "constants", is_text=token.kind == "text")
        if token.prefix and "[" in token.prefix:
            return self.distrusted("refers to another workbook")
        if token.kind == "area":
            return self._area(token, in_name)
        if token.text.upper() in ("TRUE", "FALSE"):
            return Piece(token.text.upper())
        if token.kind not in ("name", "table"):
            return self.mistyped(UNREADABLE)
        self.recipe.needs_own_table |= token.text.startswith("[")
        if reference := self.scope.table_part(token.text, self.at):
            return self.slot(reference)
        return self.mistyped(f"uses {token.text}, which is no name or table column of this workbook")

    def slot(self, reference: Reference) -> Piece:
        references = self.recipe.references
        references.append(reference)
        return Piece(f"{{{len(references)}}}", reference.is_range, slot=len(references) - 1)

    def blank(self) -> Piece:
        return self.slot(fixed(NOWHERE, Area(1, 1, 1, 1)))

    def distrust(self, reason: str) -> None:
        self.recipe.doubt = self.recipe.doubt or reason
        self.recipe.doubts_argument |= self.open_calls > 0

    def distrusted(self, reason: str) -> Piece:
        self.distrust(reason)
        return Piece("#N/A")

    def mistyped(self, reason: str) -> Piece:
        self.recipe.is_mistyped = True
        return self.distrusted(reason)

    def checked(self, callback: str, piece: Piece, *others: Piece) -> Piece:
        """The piece by way of a callback that may have the cell distrusted, going by the values it gets."""
        if not piece.code:
            return piece
        self.recipe.doubts_argument |= self.open_calls > 0
        code = call(callback, [Piece("{0}"), Piece(str(self._next_check())), piece, *others])
        return piece._replace(code=code, slot=None)

    def value(self, piece: Piece, mode: Mode) -> Piece:
        """The piece, in a place where one value is wanted."""
        if piece.slot is None or not piece.many:
            return piece
        reference = self.recipe.references[piece.slot]
        if mode is Mode.ARRAY or reference.part == "spill":
            if reference.is_endless:
                # The engine stops each column at its own last value, so that two don't line up.
                self.distrust("works through a whole row or column, cell by cell")
            return piece
        if mode is Mode.UNSURE:
            self.distrust("works through a range without being an array formula")
        return self.single(piece)

    def single(self, piece: Piece) -> Piece:
        """What Excel's @ makes of the piece."""
        if piece.slot is not None and piece.many:
            reference = self.recipe.references[piece.slot]
            if reference.part == "spill":
                return self.distrusted(UNREADABLE)
            self.recipe.references[piece.slot] = reference._replace(part="cell")
            return piece._replace(many=False)
        if piece.many and piece.rolls:
            return Piece(f"INDEX({piece.code},1,1)", rolls=True)
        return self.only_one(piece)

    def only_one(self, piece: Piece) -> Piece:
        """Have the cell distrusted if the piece turns out to be several values."""
        if not piece.many and not piece.may_be_many:
            return piece
        self.recipe.doubts_argument |= self.open_calls > 0
        return Piece(f"{ONE}({{0}},{self.next_number()},{piece.code})", rolls=piece.rolls)

    def cell_by_cell(self, code: str, pieces: list[Piece]) -> Piece:
        """The result of combining these pieces, with as many values as the largest of them."""
        many = any(piece.many for piece in pieces)
        self.recipe.repeats_call |= many and any(piece.rolls and not piece.many for piece in pieces)
        rolls, may_be_many = any(piece.rolls for piece in pieces), any(piece.may_be_many for piece in pieces)
        return Piece(code, many, rolls, may_be_many)

    def _area(self, token: Token, in_name: bool) -> Piece:
        sheets = self.scope.sheets_named(token.prefix or self.at[0])
        reference = area_reference(sheets[0], token.text, *((1, 1) if in_name else self.at[1:]))
        if reference is None:
            return self.token(token._replace(kind="name"), in_name)
        if ":" in (token.prefix or ""):
            self.distrust("refers to a span of sheets")
            self.recipe.spans += [[reference._replace(sheet=sheet)] for sheet in sheets]
        elif sheets[0] not in self.scope.sheets:
            self.recipe.lacks_sheet = True
            self.mistyped(f'refers to a sheet "{token.prefix}" that isn\'t there')
        return self.slot(reference)
