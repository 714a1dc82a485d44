"""Breaks an answer into small traits that survive a disguise, each with its place in the text."""

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

DEPTH = 3  # of the largest piece of a syntax tree that is one trait
REACH = 6  # how many words apart the two of a pair may be
MAX_CHARACTERS = 20_000  # that are compared of one answer

_ARTICLES = {"a", "an", "the"}
_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[.?!]\s|\n\n")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|ly|s|e)$")
_PICTURE = re.compile(r"data:[\w/+.-]+;base64,[\w+/=]+")
_MAGIC = re.compile(r"(?m)^([ \t]*)[%!](?=[%a-z])")
_TOKEN = re.compile(
    r"""(?P<remark>\#.*|"{3}(?s:.*?)"{3}|'{3}(?s:.*?)'{3})|"[^"\n]*"|'[^'\n]*'|\w+|\S"""
)


class Trait(NamedTuple):
    key: int
    start: int = 0  # A trait too small to point at has no extent.
    end: int = 0


def of_prose(text: str) -> Iterator[Trait]:
    """Phrases, and pairs of words within a sentence, most of which outlive a rewording."""
    text = _PICTURE.sub(lambda picture: " " * len(picture[0]), text)
    ends = [end.end() for end in _SENTENCE_END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)]):
        words = [w for w in _WORD.finditer(text, start, end) if w[0].casefold() not in _ARTICLES]
        stems = [_ENDING.sub("", word[0].casefold()).replace("z", "s") for word in words]
        for i, stem in enumerate(stems):
            for later in stems[i + 1 : i + 1 + REACH]:
                yield Trait(hash((stem, later)))
            if i + 2 < len(stems):
                yield Trait(hash(tuple(stems[i : i + 3])), words[i].start(), words[i + 2].end())


def of_remarks(code: str) -> Iterator[Trait]:
    """The wording of comments and docstrings."""
    for token in _TOKEN.finditer(code):
        if token["remark"]:
            for key, start, end in of_prose(token[0]):
                yield Trait(key, token.start() + start, token.start() + end)


def of_code(code: str) -> list[Trait]:
    """What the code does, apart from its names, comments, layout and order."""
    if tree := parsed(code):
        try:
            return [trait for scope in _scopes(tree) for trait in scope.traits(code)]
        except (RecursionError, ValueError):  # an absurdly deep expression, or long number
            pass
    return list(_of_tokens(code))


def parsed(code: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(_MAGIC.sub(r"\1#", code))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _of_tokens(code: str) -> Iterator[Trait]:
    """For code that is not valid Python. Only names that are called or follow a dot are kept."""
    tokens = [token for token in _TOKEN.finditer(code) if not token["remark"]]
    texts = ["", *(token[0] for token in tokens), ""]
    masked = [
        "_" if text.isidentifier() and before != "." and after != "(" else text
        for before, text, after in zip(texts, texts[1:], texts[2:], strict=False)
    ]
    for i in range(len(tokens) - 5):
        yield Trait(hash(tuple(masked[i : i + 6])), tokens[i].start(), tokens[i + 5].end())


def _scopes(tree: ast.Module) -> Iterator["_Scope"]:
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    for function in functions:
        yield _Scope(function.body, [a.arg for a in function.args.args], own)
    yield _Scope([node for node in tree.body if node not in functions], [], own)


class _Scope:
    """A function's body, in which each variable stands for the expression that it was given.

    So renaming a variable, adding one, or turning a loop into a comprehension changes little.
    """

    def __init__(self, body: list[ast.stmt], parameters: list[str], own: set[str]) -> None:
        self.nodes = [node for statement in body for node in ast.walk(statement)]
        self.fixed = dict.fromkeys(own, "helper")
        self.values: dict[str, list[tuple[int, ast.AST]]] = defaultdict(list)
        self.shapes: dict[tuple[ast.AST, int], int] = {}
        self.readings: dict[ast.AST, tuple[Hashable, list[ast.AST]]] = {}
        for node in self.nodes:
            match node:
                case ast.Assign(targets, value):
                    for target in targets:
                        self._bind(target, value)
                case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                    self._bind(target, value)
                case ast.For(target, rows):
                    self._bind(target, ast.Starred(rows))
                case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
                    for loop in node.generators:
                        self._bind(loop.target, ast.Starred(loop.iter), node.lineno)
                case ast.Name(name, ast.Store()) | ast.arg(name):
                    self.fixed[name] = "variable"
        self.fixed |= {name: f"parameter {i}" for i, name in enumerate(parameters)}

    def _bind(self, target: ast.expr, value: ast.expr, line: int = 0) -> None:
        """An assignment holds from the next line on, and a comprehension's from its `line`."""
        match target, value:
            case ast.Name(name), _:
                since = line or max(target.lineno, value.end_lineno or 0) + 1
                self.values[name].append((since, value))
            case ast.Tuple(names), ast.Tuple(items) if len(names) == len(items):
                for inner, item in zip(names, items, strict=True):
                    self._bind(inner, item, line)
            case ast.Tuple(names), _:
                for i, inner in enumerate(names):
                    self._bind(inner, ast.Subscript(value, ast.Constant(i)), line)

    def traits(self, code: str) -> Iterator[Trait]:
        lines = code.split("\n")
        starts = [0, *accumulate(len(line) + 1 for line in lines)]

        def offset(line: int, column: int) -> int:  # columns count bytes
            return starts[line - 1] + len(lines[line - 1].encode()[:column].decode(errors="ignore"))

        for node in self.nodes:
            if not isinstance(node, ast.expr | ast.stmt | ast.keyword) or _says_nothing(node):
                continue
            start = offset(node.lineno, node.col_offset)
            end = offset(node.end_lineno or node.lineno, node.end_col_offset or 0)
            if isinstance(getattr(node, "body", None), list):
                end = min(end, starts[node.lineno] - 1)
            label, children = self._read(node)
            yield Trait(hash(label))
            for child in children:
                yield Trait(hash((label, "has", self._shape(child, 1))))
            for depth in range(2, DEPTH + 1) if children else ():
                yield Trait(self._shape(node, depth), start, end)

    def _shape(self, node: ast.AST, depth: int) -> int:
        if (node, depth) not in self.shapes:
            label, children = self._read(node)
            below = [self._shape(child, depth - 1) for child in children if depth > 1]
            self.shapes[node, depth] = hash((label, *sorted(below)))
        return self.shapes[node, depth]

    def _meaning(self, node: ast.AST) -> ast.AST:
        while isinstance(node, ast.Name):
            earlier = [pair for pair in self.values.get(node.id, []) if pair[0] <= node.lineno]
            if not earlier:
                break
            node = max(earlier, key=lambda pair: pair[0])[1]
        return node

    def _read(self, node: ast.AST) -> tuple[Hashable, list[ast.AST]]:
        if node not in self.readings:
            self.readings[node] = self._label_and_children(node)
        return self.readings[node]

    def _label_and_children(self, node: ast.AST) -> tuple[Hashable, list[ast.AST]]:
        """A label and children, the same for the usual ways to write one thing."""
        match node := self._meaning(node):
            case ast.Name(name):
                return self.fixed.get(name, name), []
            case ast.Constant(value):
                return repr(value), []
            case ast.Call(ast.Attribute(owner, name), arguments, keywords):
                return f".{name}()", [owner, *arguments, *keywords]
            case ast.Call(ast.Name(name), arguments, keywords):
                return f"{self.fixed.get(name, name)}()", [*arguments, *keywords]
            case ast.Attribute(value, name) | ast.keyword(name, value):
                return (type(node).__name__, name), [value]
            case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
                return type(operator).__name__, [left, right]
            case ast.UnaryOp(operator, value):
                return type(operator).__name__, [value]
            case ast.BoolOp(operator, values):
                return type(operator).__name__, [*values]
            case ast.Compare(left, operators, others):
                kinds = sorted(type(op).__name__.replace("Gt", "Lt") for op in operators)
                return tuple(kinds), [left, *others]
            case ast.If(test) | ast.IfExp(test) | ast.While(test):
                return type(node).__name__.removesuffix("Exp"), [test]
            case ast.For(_, rows):
                return "each", [rows]
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return "list of", [item, *(test for loop in loops for test in loop.ifs)]
            case ast.Starred(rows):
                return "each", [rows]
            case ast.Assign(targets, value):
                return "store", [*targets, value]
            case ast.Import(names) | ast.ImportFrom(_, names):
                return ("import", *sorted(alias.name for alias in names)), []
        children = [child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)]
        return type(node).__name__, [*children]


def _says_nothing(node: ast.AST) -> bool:
    """Whether it only names, or wraps, something that is counted in its own right."""
    match node:
        case ast.Assign(targets):
            return all(isinstance(target, ast.Name | ast.Tuple) for target in targets)
        case ast.Tuple(_, ast.Store()) | ast.Name() | ast.Expr() | ast.Constant():
            return True
    return isinstance(node, ast.AnnAssign | ast.FunctionDef)
