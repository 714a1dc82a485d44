"""Cuts a cell into top-level statements, so that one bad line takes no answer down with it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

_WRAPPING_MAGIC = re.compile(r"\A(\s*)%%(time|timeit|capture|prun)\b")
_TIME_MAGIC = re.compile(r"^([ \t]*(?:[\w, ]+= *)?)%time +", re.MULTILINE)
_BLOCK_START = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_MAX_BLOCKS_JOINED = 60


@dataclass(eq=False)
class Statement:
    cell: int
    line: int
    node: ast.stmt | None  # None for text that is not Python
    error: str = ""
    text: str = ""


def split_cell(cell: int, source: str) -> list[Statement]:
    """The statements of a cell, which may use IPython's syntax."""
    source = _TIME_MAGIC.sub(r"\1", _WRAPPING_MAGIC.sub(r"\1#", source))
    parsed = _parse(source, 0)
    if isinstance(parsed, str):
        return list(_salvage(cell, source))
    return [Statement(cell, node.lineno, node) for node in parsed]


def _parse(source: str, offset: int) -> list[ast.stmt] | str:
    """The statements, or a sentence on why there are none."""
    try:
        try:
            tree = ast.parse(source)
        except SyntaxError:
            from IPython.core.inputtransformer2 import TransformerManager

            offset += len(source) - len(source.lstrip("\n"))  # IPython drops these lines
            tree = ast.parse(TransformerManager().transform_cell(source))
    except SyntaxError as error:
        place = f"line {(error.lineno or 1) + offset} of its cell"
        return (
            f"{type(error).__name__} at {place}, `{(error.text or '').strip()[:160]}`: {error.msg}"
        )
    except Exception as error:
        return f"Python cannot read this code ({type(error).__name__})"
    return ast.increment_lineno(tree, offset).body


def _salvage(cell: int, source: str) -> Iterator[Statement]:
    """Parse a broken cell block by block, a block being an unindented line and its body."""
    lines = source.split("\n")
    starts = [i for i, line in enumerate(lines) if i == 0 or _BLOCK_START.match(line)]
    starts.append(len(lines))
    block = 0
    while block < len(starts) - 1:
        first = starts[block]
        # A string, a bracket or a decorator can run on into the blocks that follow.
        for end in range(block + 1, min(len(starts), block + _MAX_BLOCKS_JOINED)):
            parsed = _parse("\n".join(lines[first : starts[end]]), first)
            if not isinstance(parsed, str):
                yield from (Statement(cell, node.lineno, node) for node in parsed)
                block = end
                break
            if end == block + 1:
                broken = Statement(
                    cell, first + 1, None, parsed, "\n".join(lines[first : starts[end]])
                )
        else:
            yield broken
            block += 1
