"""Gets a submission to this course's Otter plugin before Otter has opened it.

Otter unzips and parses a submission before it loads any plugin, and stops at much that intake
repairs. It has no earlier extension point, so this wraps `otter.run.main` as Otter is imported.

The wheel moves it to `overfit_otter_hook`, which `otter_hook.pth` loads as Python starts. So it
imports next to nothing, and leaves Otter as it is for any other autograder's zip.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader

TYPE_CHECKING = False  # `typing` takes longer to import than Python does to start
if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType
    from typing import Any

PLUGIN = "autograder.platforms.otter.CoursePlugin"


def install() -> None:
    if _Finder not in sys.meta_path:  # a virtual environment's .pth files are read twice
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "otter.run" else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        if "main" in vars(module):
            vars(module)["main"] = _wrapped(module.main)


def _wrapped(stock: Any) -> Any:
    import functools

    def main(submission: str, **options: Any) -> Any:
        if not _names_our_plugin((stock.__kwdefaults__ | options)["autograder"]):
            return stock(submission, **options)
        from autograder.platforms.otter import withheld

        with withheld(submission) as blank:
            return stock(blank, **options)

    main.__kwdefaults__ = stock.__kwdefaults__  # Otter's command line takes its defaults from here
    return functools.update_wrapper(main, stock)


def _names_our_plugin(autograder_zip: str) -> bool:
    import zipfile

    with zipfile.ZipFile(autograder_zip) as archive:
        config = zipfile.Path(archive, "otter_config.json")
        return config.exists() and PLUGIN.encode() in config.read_bytes()
