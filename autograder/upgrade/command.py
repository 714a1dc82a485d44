"""`overfit upgrade`."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from packaging.version import Version

from autograder.assignment import Assignment
from autograder.content import (
    BASE,
    UNRECORDED,
    Files,
    installed_version,
    record_of,
    shipped_content,
    unzipped,
    version_of,
)
from autograder.course import HISTORY, Course, files_by_name, files_under
from autograder.errors import CourseError
from autograder.releases import Releases
from autograder.storage import digest, write_all, zipped
from autograder.term.superseded import SUPERSEDED, after_upgrade, before_upgrade
from autograder.terminal import say
from autograder.upgrade.plan import CONFLICTS, Plan, plan_upgrade

UNDO = f"{HISTORY}/before-upgrade.zip"
_WRITTEN = "written.json"  # in that zip: a digest of each file as the upgrade left it
# The content of the last release that kept no copy of its own, and digests of its engine's files.
_UNRECORDED_BASE = Path(__file__).with_name(f"{UNRECORDED}.zip")
_ENGINE = "engine.json"
_REBUILT = ("solutions/", f"{HISTORY}/releases/", f"{CONFLICTS}/", SUPERSEDED)


def upgrade(course: Course, *, preview: bool, graded: Sequence[str]) -> bool:
    """Upgrade, or only say what would change. Returns whether there was no conflict."""
    old, new = version_of(course), installed_version()
    if old is None or not (course.needs_upgrade or (course.root / BASE).is_file()):
        raise CourseError(
            f"There is no {BASE}, so your edits cannot be told from the course's own text. "
            "Restore it from a backup. A clone of the project is upgraded with `git pull`."
        )
    if Version(old) > Version(new):
        raise CourseError(f"This folder is from release {old}, and {new} is installed.")
    recorded = (course.root / BASE).is_file()
    base = unzipped((course.root / BASE if recorded else _UNRECORDED_BASE).read_bytes())
    base.pop(_ENGINE, None)
    content = shipped_content()
    if (old, base) == (new, content) and not course.needs_upgrade:
        say(f"This folder already has the content of release {new}.")
        return True
    with_work = {*(course.select(graded) if graded else []), *_with_work(course)}
    plan = plan_upgrade(course.root, base, content, with_work)
    _remove_engine(course, plan)
    _describe(course.root, plan, preview)
    if preview:
        say(f"That would take this folder from {old} to {new}. Nothing was changed.")
    else:
        changes = plan.changes | _generated(course, plan, content) | record_of(content)
        before = {} if course.needs_upgrade else before_upgrade(course, with_work)
        # It is listed among the changes for `undo`, and can be worked out only after them.
        _apply(course.root, changes | {SUPERSEDED: _read(course.root / SUPERSEDED) or b"{}"})
        write_all({course.root / SUPERSEDED: after_upgrade(Course(course.root), before)})
        say(f"Upgraded from {old} to {new}. No grade has changed, and --undo goes back.")
        say("Next: `overfit build`. After that, `nbgrader autograde` lists any score that moves.")
    return not plan.conflicts


def undo(course: Course) -> None:
    """Put back each file that the last upgrade changed."""
    if not (course.root / UNDO).is_file():
        raise CourseError("There is no upgrade to undo.")
    earlier = unzipped((course.root / UNDO).read_bytes())
    written: dict[str, str] = json.loads(earlier.pop(_WRITTEN))
    edited = [
        name
        for name, left in written.items()
        if not name.startswith(_REBUILT) and _digest(_read(course.root / name)) != left
    ]
    if edited:
        raise CourseError(
            f"Nothing was undone, since that would lose your later edits to {', '.join(edited)}."
        )
    _write(course.root, {name: earlier.get(name) for name in [*written, UNDO]})
    say(f"This folder is back at release {version_of(course)}. If you built since, build again.")


def _with_work(course: Course) -> set[str]:
    return {p.name for step in ("submitted", "autograded") for p in course.root.glob(f"{step}/*/*")}


def _remove_engine(course: Course, plan: Plan) -> None:
    """Release 1.1.0 copied part of the engine into each folder."""
    if not course.needs_upgrade:
        return
    shipped = json.loads(unzipped(_UNRECORDED_BASE.read_bytes())[_ENGINE])
    own = files_by_name(course.library).keys() - course.content_files().keys()
    for name in [
        *(f"overfit_utils/{inside}" for inside in sorted(own)),
        "autograder/bank/__init__.py",
    ]:
        if (content := _read(course.root / name)) is not None:
            plan.changes[name] = None
            if digest([content.replace(b"\r\n", b"\n")]) != shipped.get(name):
                what = "this is now part of the installed engine, so your edit no longer applies"
                plan.conflict(name, what, content)


def _generated(course: Course, plan: Plan, content: Files) -> Files:
    """A record of what students hold, and the worked notebooks that need not be run again."""
    files, bundled = {}, Course.bundled()
    for name in course.released:
        releases = Releases.read(course.releases / f"{name}.json")
        releases.add(Assignment.read(course.notebook("release", name)).cells)
        files[f"{HISTORY}/releases/{name}.json"] = releases.encode()
    for name in bundled.names:
        source = f"source/{name}/{name}.ipynb"
        if plan.changes.get(source, _read(course.root / source)) == content[source]:
            worked = bundled.notebook("solutions", name)
            files[f"solutions/{name}/{worked.name}"] = worked.read_bytes()
    return files


def _describe(root: Path, plan: Plan, preview: bool) -> None:
    kinds: dict[str, list[str]] = {
        "add": [],
        "update": [],
        "merge with your edits": [],
        "remove": [],
    }
    for name, content in plan.changes.items():
        if name in plan.merged:
            kinds["merge with your edits"].append(name)
        elif not name.startswith(CONFLICTS):
            kind = "remove" if content is None else "update" if (root / name).exists() else "add"
            kinds[kind].append(name)
    for kind, names in kinds.items():
        if names:
            say(f"Files to {kind}: {len(names)}")
            for name in names if preview or kind.startswith("merge") else []:
                say(f"  {name}")
    for note in plan.notes:
        say(note)
    if plan.conflicts:
        say("Conflicts, in which your version is kept:", error=True)
        say("\n".join(f"  {line}" for line in plan.conflicts), error=True)
        say(f"{CONFLICTS}/ {'would show' if preview else 'shows'} both sides of each.", error=True)


def _apply(root: Path, changes: Mapping[str, bytes | None]) -> None:
    earlier = {name: there for name in changes if (there := _read(root / name)) is not None}
    written = {name: _digest(content) for name, content in changes.items()}
    _write(root, {UNDO: zipped({**earlier, _WRITTEN: json.dumps(written)}), **changes})


def _write(root: Path, changes: Mapping[str, bytes | None]) -> None:
    write_all({root / name: content for name, content in changes.items()})
    emptied = {folder for n, c in changes.items() if c is None for folder in Path(n).parents[:-1]}
    for folder in (root / folder for folder in sorted(emptied, reverse=True)):
        if folder.is_dir() and not files_under(folder) and not any(folder.rglob(".*")):
            shutil.rmtree(folder)


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _digest(content: bytes | None) -> str:
    return "" if content is None else digest([content])
