"""Turn a GM's formula into one that the engine gets right, or find the reason why it can't.

Names and tables become plain addresses, and our functions become a callback that knows its cell.
"""

from functools import partial

from dicexl.formulas.operands import Mode
from dicexl.formulas.operators import Piece, as_text, joined
from dicexl.formulas.recipe import CALL, NOWHERE, ORDERABLE, UNREADABLE, Call, Recipe
from dicexl.formulas.references import Position
from dicexl.formulas.scope import Scope
from dicexl.formulas.syntax import Brackets, Node, Token, function_name, nested, tokens_of
from dicexl.formulas.trusted import TRUSTED
from dicexl.formulas.workarounds import Workarounds
from dicexl.functions.catalogue import FUNCTIONS

_MOST_NAMES = 500
_TAKE_LAMBDAS = ("BYCOL", "BYROW", "LAMBDA", "MAKEARRAY", "MAP", "REDUCE", "SCAN")


def translate(tokens: list[Token], scope: Scope, at: Position, as_array: bool) -> Recipe:
    translator = _Translator(scope, at)
    recipe, mode = translator.recipe, Mode.ARRAY if as_array else Mode.PLAIN
    try:
        whole = translator.value(translator.expression(nested(tokens), mode), mode)
        recipe.code, recipe.may_give_array = whole.code, whole.many or whole.may_be_many
    except RecursionError:
        translator.distrust("is nested too deeply")
    if not tokens:
        translator.distrust("is a what-if table, or has lost its text")
    return recipe


class _Translator(Workarounds):
    def __init__(self, scope: Scope, at: Position) -> None:
        super().__init__(scope, at)
        self.open_names: list[str] = []
        self.names_left = _MOST_NAMES
        self.variables: dict[str, Piece] = {}

    def expression(self, nodes: list[Node], mode: Mode) -> Piece:
        items: list[Piece | str] = []
        first_slot = 0
        for node in nodes:
            if isinstance(node, Token) and node.kind == "operator":
                items.append(node.text)
            elif len(items) > 1 and items[-1] == ":" and isinstance(start := items[-2], Piece):
                end = self.operand(node, mode)
                self.recipe.spans.append(self.recipe.references[first_slot:])
                items[-2:] = [Piece(f"{start.code}:{end.code}", True, start.rolls or end.rolls)]
            else:
                if items and isinstance(items[-1], Piece):
                    self.distrust("intersects ranges with a space, or lacks an operator")
                first_slot = len(self.recipe.references)
                piece = self.operand(node, mode)
                if items and items[-1] == "@":
                    items[-1] = self.single(piece)
                else:
                    items.append(piece)
        if not items:
            return Piece("")
        if len(items) == 1 and isinstance(items[0], Piece):
            return items[0]
        items = [self.value(item, mode) if isinstance(item, Piece) else item for item in items]
        whole = joined(items, partial(self.checked, ORDERABLE))
        operands = [item for item in items if isinstance(item, Piece)]
        return self.cell_by_cell(whole.code, operands)._replace(is_text=whole.is_text)

    def operand(self, node: Node, mode: Mode) -> Piece:
        if isinstance(node, Token):
            if node.kind == "name" and node.text.lower() in self.variables:
                return self.variables[node.text.lower()]
            named = self.named(node) if node.kind in ("name", "area") else None
            return named or self.token(node, bool(self.open_names))
        if node.function:
            return self.function(node.function, [] if node.arguments == [[]] else node.arguments, mode)
        inner, *others = [self.expression(nodes, mode) for nodes in node.arguments]
        if others:
            return self.distrusted("joins ranges with a comma")
        return inner if inner.slot is not None else inner._replace(code=f"({inner.code})")

    def named(self, token: Token) -> Piece | None:
        text, name = self.scope.name_text(token, self.at[0]), token.text.lower()
        if text is None:
            return None
        self.recipe.names.add(name)
        self.names_left -= 1
        if name in self.open_names or self.names_left < 0:
            return self.mistyped(f"uses the name {token.text}, which leads round in a circle or too far")
        self.open_names.append(name)
        variables, self.variables = self.variables, {}
        # A spreadsheet works out every name as an array formula.
        piece = self.operand(Brackets(None, [nested(tokens_of(text))]), Mode.ARRAY)
        self.variables = variables
        self.open_names.pop()
        return piece

    def function(self, token: Token, arguments: list[list[Node]], mode: Mode) -> Piece:
        if ours := self.scope.our_function(token, self.at[0]):
            return self.our_call(ours, arguments, mode)
        name = function_name(token)
        self.recipe.functions.add(name)
        if name == "LET" and len(arguments) % 2:
            return self.let(arguments)
        if name in TRUSTED and token.prefix is None:
            first_slot, takes = len(self.recipe.references), TRUSTED[name].takes
            pieces = []
            for index, nodes in enumerate(arguments):
                is_place = takes(index) == "p" or (name, index) == ("OFFSET", 0)
                self.open_places += is_place
                pieces.append(self.argument(nodes, takes(index), mode))
                self.open_places -= is_place
            return self.trusted_call(name, arguments, pieces, first_slot)
        if name in _TAKE_LAMBDAS:
            self.mistyped(f"uses {name}, which dicexl can't work out (give each roll its own cell)")
        elif name not in ("SINGLE", "ANCHORARRAY") or len(arguments) != 1:
            self.distrust(f"uses {name}, which dicexl can't work out")
        # Even so, it matters which cells it reads and whether it calls us, also through a named LAMBDA.
        self.named(token)
        pieces = [self.expression(nodes, Mode.ARRAY) for nodes in arguments]
        if name == "SINGLE" and pieces:
            return self.single(pieces[0])
        if name == "ANCHORARRAY" and pieces and pieces[0].slot is not None:
            return self.slot(self.recipe.references[pieces[0].slot]._replace(part="spill"))
        return self.distrusted(UNREADABLE)

    def let(self, arguments: list[list[Node]]) -> Piece:
        outer, codes = dict(self.variables), []
        for spelling, nodes in zip(arguments[::2], arguments[1::2], strict=False):
            piece = self.expression(nodes, Mode.ARRAY)
            name = "".join(node.text for node in spelling if isinstance(node, Token)).lower()
            if piece.slot is None:
                codes += [f"variable_{self.next_number()}", piece.code]
                piece = piece._replace(code=codes[-2])
            self.variables[name] = piece
        result = self.value(self.expression(arguments[-1], Mode.ARRAY), Mode.ARRAY)
        self.variables = outer
        return result._replace(code=f"LET({','.join(codes)},{result.code})", slot=None) if codes else result

    def our_call(self, name: str, arguments: list[list[Node]], mode: Mode) -> Piece:
        function = FUNCTIONS[name]
        left_out = {argument.name for argument in function.arguments}
        left_out -= {
            argument.name for argument, nodes in zip(function.arguments, arguments, strict=False) if nodes
        }
        call = Call(name, {}, "key" in left_out)
        self.recipe.calls.append(call)
        codes = ["{0}", str(len(self.recipe.calls))]
        for index, nodes in enumerate(arguments):
            self.open_calls += 1
            piece = self.argument(nodes, "r", mode)
            self.open_calls -= 1
            if piece.slot is not None:
                call.references[index] = self.recipe.references[piece.slot]
            # The engine would pass an omitted argument as 0, which is not the same as a blank.
            codes.append(piece.code or self.blank().code)
        return Piece(f"{CALL}({','.join(codes)})", function.returns_array, rolls=True)

    def argument(self, nodes: list[Node], takes: str, mode: Mode) -> Piece:
        if takes == "a":
            mode = Mode.ARRAY
        elif takes in "rjp" and mode is Mode.PLAIN:
            mode = Mode.UNSURE
        named_before = len(self.recipe.references)
        piece = self.expression(nodes, mode)
        if takes in "vt":
            piece = self.value(piece, mode)
        if takes in "tj" and nodes:
            piece = piece._replace(code=as_text(piece))
        if takes == "p" and piece.slot is not None and piece.slot >= named_before:
            reference = self.recipe.references[piece.slot]
            # ROW(A1) reads nothing from A1, and may well stand in A1.
            if reference.part != "spill":
                self.recipe.references[piece.slot] = reference._replace(sheet=NOWHERE)
        return piece
