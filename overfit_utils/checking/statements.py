"""Cuts a cell into top-level statements, so that one bad line takes no answer down with it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

_WRAPPING_MAGICS = ("time", "timeit", "capture", "prun")
_WRAPPED_CELL = re.compile(rf"\A(\s*)%%({'|'.join(_WRAPPING_MAGICS)})\b")
_TIME_MAGIC = re.compile(r"^([ \t]*(?:[\w, ]{1,80}= *)?)%time +", re.MULTILINE)
# Alone in a cell, a magic needs no %.
_BARE_MAGIC = re.compile(
    r"\A(\s*)((?:run|cd|env|time) +(?!(?:in|is|if|or|and|not) |- )[\w.'\"/~-].*\s*)\Z"
)
_MAYBE_IPYTHON = re.compile(r"\A\s*[ \t]\S|^[ \t]*([%!?]|>>>|In \[)|= *[%!]|\?$", re.MULTILINE)
_BLOCK_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF|`@")
_DEFINITION = re.compile(r"(def|class|import|from) |@|\w+ *=")
_MAX_BLOCKS_JOINED = 60
_MAX_BROKEN_BLOCKS = 30  # after these, the cell is a pasted log, and only definitions are tried


@dataclass(eq=False)
class Statement:
    cell: int
    line: int
    node: ast.stmt | None  # None for text that is not Python
    error: str = ""
    text: str = ""


def split_cell(cell: int, source: str) -> list[Statement]:
    """The statements of a cell, which may use IPython's syntax."""
    source = _BARE_MAGIC.sub(r"\1%\2", source)
    source = _TIME_MAGIC.sub(r"\1", _WRAPPED_CELL.sub(r"\1#", source))
    parsed = _parse(source, 0)
    return list(_salvage(cell, source) if isinstance(parsed, str) else _statements(cell, parsed))


def _statements(cell: int, nodes: list[ast.stmt]) -> Iterator[Statement]:
    for node in nodes:
        match node:
            # How an exported script holds a cell that began with %%time.
            case ast.Expr(
                ast.Call(
                    ast.Attribute(attr="run_cell_magic"),
                    [ast.Constant(magic), _, ast.Constant(str(body))],
                )
            ) if magic in _WRAPPING_MAGICS:
                yield from split_cell(cell, "\n" * (node.lineno - 1) + body)
            case ast.Import(names):  # one that is not installed must not take the others with it
                for name in names:
                    yield Statement(cell, node.lineno, ast.copy_location(ast.Import([name]), node))
            case _:
                yield Statement(cell, node.lineno, node)


def _parse(source: str, offset: int) -> list[ast.stmt] | str:
    """The statements, or a sentence on why there are none."""
    try:
        try:
            tree = ast.parse(source)
        except SyntaxError:
            if not _MAYBE_IPYTHON.search(source):
                raise
            from IPython.core.inputtransformer2 import TransformerManager

            offset += len(source) - len(source.lstrip("\n"))  # IPython drops these lines
            tree = ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError as error:
        place, text = (error.lineno or 1) + offset, (error.text or "").strip()[:160]
        return f"{type(error).__name__} at line {place} of its cell, `{text}`: {error.msg}"
    except Exception as error:
        return f"Python cannot read this code ({type(error).__name__})"
    return (ast.increment_lineno(tree, offset) if offset else tree).body


def _salvage(cell: int, source: str) -> Iterator[Statement]:
    """Parse a broken cell block by block, a block being an unindented line and its body."""
    lines = source.split("\n")
    starts = [i for i, line in enumerate(lines) if i == 0 or _BLOCK_START.match(line)]
    starts.append(len(lines))
    block = broken = 0
    while block < len(starts) - 1:
        first = starts[block]
        block += 1
        if broken >= _MAX_BROKEN_BLOCKS and not _DEFINITION.match(lines[first]):
            continue
        text = "\n".join(lines[first : starts[block]])
        parsed = alone = _parse(text, first)
        # A string, a bracket or a decorator can run on into the blocks that follow.
        end, last = block, min(len(starts) - 1, block + _MAX_BLOCKS_JOINED)
        while isinstance(parsed, str) and _UNFINISHED.search(parsed) and end < last:
            end += 1
            parsed = _parse("\n".join(lines[first : starts[end]]), first)
        if isinstance(parsed, str):
            broken += 1
            yield Statement(cell, first + 1, None, str(alone), text)
        else:
            block = end
            yield from _statements(cell, parsed)
