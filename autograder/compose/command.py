"""`overfit compose`."""

import re
import textwrap
from collections.abc import Sequence as Names

from autograder import notebook_cells as make
from autograder.assignment import Assignment, Cell, grade_id, is_answer
from autograder.compose.lessons import Lesson, Piece
from autograder.compose.predictions import whole_predictions
from autograder.compose.references import References, topic
from autograder.compose.sequence import Placed, Sequence
from autograder.course import Course
from autograder.errors import CourseError
from autograder.storage import write_all
from autograder.terminal import say, show_table
from autograder.wording import did_you_mean
from overfit_utils.guesses import UNGUESSED

COMPOSED = "overfit_composed_from"


def compose(course: Course, name: str, tasks: Names[str], title: str | None) -> None:
    """Write `source/<name>/` with these exercises and questions, in this order."""
    make.require_plain_name(name)
    if name.lower() in map(str.lower, course.names):
        raise CourseError(f"source/{name} exists. Choose another name, or delete it first.")
    sources = sorted(map(course.source, course.names), key=_is_composed)
    lessons = [Lesson(source) for source in sources]
    chosen = _choose(tasks, lessons)
    sequence = Sequence()
    for task, lesson in chosen.items():
        sequence.add(lesson, task)
    cells = _opening(title or re.sub("[_-]+", " ", name).capitalize(), chosen)
    cells += whole_predictions(_body(course, sequence.placed, References(chosen, lessons)))
    first = next(iter(chosen.values())).source
    metadata = first.notebook["metadata"] | {COMPOSED: list(chosen)}
    files = {f"{name}.ipynb": make.saved_notebook(name, cells + make.closing(), metadata)}
    for lesson in dict.fromkeys(chosen.values()):
        for inside, path in course.files_beside(lesson.source.name).items():
            if files.setdefault(inside, path.read_bytes()) != path.read_bytes():
                raise CourseError(
                    f"Two of those assignments have a different {inside}. Rename one."
                )
    write_all({course.root / "source" / name / inside: data for inside, data in files.items()})

    written = course.source(name)
    made = written.exercises | written.questions
    show_table(
        ["", "Points", "From"],
        [[made[t].title, made[t].points, chosen[t].source.name] for t in chosen],
    )
    total = sum(task.points for task in made.values())
    say(f"\nsource/{name}/{name}.ipynb is worth {total:g} points. Read it through.")
    if any("full course" in cell["source"] for cell in written.cells):
        say('Search it for "full course" to find the places where something was cut.')
    say(f"Next: overfit build {name}")


def _is_composed(source: Assignment) -> bool:
    return COMPOSED in source.notebook["metadata"]


def _choose(tasks: Names[str], lessons: list[Lesson]) -> dict[str, Lesson]:
    homes = {
        task: lesson
        for lesson in reversed(lessons)
        for task in lesson.source.exercises | lesson.source.questions
    }
    for number, task in enumerate(tasks):
        if task not in homes:
            advice = did_you_mean(task, homes, "`overfit list` shows them.")
            raise CourseError(f"There is no exercise or question called {task!r}. {advice}")
        if task in tasks[:number]:
            raise CourseError(f"{task} is named twice.")
    if not any(task in homes[task].source.exercises for task in tasks):
        raise CourseError("Name at least one exercise beside the written questions.")
    return {task: homes[task] for task in tasks}


def _opening(title: str, chosen: dict[str, Lesson]) -> list[Cell]:
    lessons = list(dict.fromkeys(chosen.values()))
    drawn_from = "".join(f"\n- {lesson.title}" for lesson in lessons)
    text = (
        f"# {title}\n\nThis notebook is an extract from a longer course. It draws on:\n{drawn_from}"
    )
    set_up = next((piece.cell for lesson in lessons for piece in lesson.set_up), make.set_up_cell())
    calls = make.code("from overfit_utils.notebook import check, hint, progress, ready")
    has_calls = any(calls["source"] in piece.text for piece in lessons[0].imports[:1])
    return [make.markdown(f"{text}\n\n{make.HOW_IT_WORKS}"), set_up, *[calls] * (not has_calls)]


def _body(course: Course, placed: list[Placed], references: References) -> list[Cell]:
    cells: list[Cell] = []
    for item, following in zip(placed, [*placed[1:], None], strict=True):
        piece, lesson = item.piece, item.lesson
        text = piece.text if piece.is_code else references.mend(piece.text, lesson)
        if item.lacks:
            cells.append(_saved_result(course, item))
        elif grade_id(piece.cell):
            cells.append(piece.cell | {"source": text})
        elif piece.is_code:
            if piece in lesson.imports and cells:
                cells.append(make.markdown("The next part needs these imports."))
            elif item.again:
                cells.append(make.markdown("The next part needs this cell from above again."))
            cells.append(make.code(text, metadata=piece.cell["metadata"]))
        else:
            successor = lesson.pieces[piece.at + 1 :][:1]
            if successor and not (following and following.piece is successor[0]):
                text = _before_a_gap(text, successor[0], lesson, references)
            for absent in references.absent_exercises(piece.text, lesson) if piece.task else []:
                text += _for_reference(absent, lesson, references)
            _add_prose(cells, text, piece.cell.get("attachments", {}))
    return cells


def _before_a_gap(text: str, absent: Piece, lesson: Lesson, references: References) -> str:
    """Prose that leads into a cell or a task which does not follow here."""
    if absent.task:
        gap = f"*(The full course has a task here, “{topic(absent.task, lesson)}”. We skip it.)*"
        return text if references.is_chosen(absent.task) else f"{text}\n\n{gap}"
    if not absent.is_code or text.startswith("#"):
        return text
    lead_in = re.sub(r"\s*\*\*Predict(?!.*\*\*Predict).*", "", text, flags=re.DOTALL)
    return lead_in.rpartition("\n\n")[0]


def _add_prose(cells: list[Cell], text: str, attachments: dict[str, object]) -> None:
    """A heading starts a cell, and other prose joins the prose before it."""
    last = cells[-1] if cells else make.code("")
    if not text:
        return
    if (
        text.startswith("#")
        or last["cell_type"] != "markdown"
        or is_answer(last)
        or "attachments" in last
    ):
        cells.append(last := make.markdown(text))
    else:
        last["source"] += f"\n\n{text}"
    last.update({"attachments": attachments} if "attachment:" in text else {})


def _for_reference(exercise: str, lesson: Lesson, references: References) -> str:
    """A statement must say all that its checks demand, so one that it leans on comes along."""
    own = [p.text for p in lesson.own(exercise) if not (p.is_code or p.level)]
    text = f"**For reference only: “{topic(exercise, lesson)}”.** You need not write this one.\n\n"
    text += references.mend("\n\n".join(own), lesson)
    return "\n\n" + textwrap.indent(text, "> ", lambda line: True)


def _saved_result(course: Course, item: Placed) -> Cell:
    """What a cell shows with the reference solutions, in place of a cell that could not run."""
    name = item.lesson.source.name
    worked = course.notebook("solutions", name)
    cells = Assignment.read(worked).cells if worked.is_file() else []
    cell = next((cell for cell in cells if cell.get("id") == item.piece.cell.get("id")), None)
    if cell is None:
        raise CourseError(f"This needs a figure from solutions/{name}. Run `overfit build {name}`.")
    needs = " and ".join(f"`{exercise}`" for exercise in sorted(item.lacks))
    parts = [f"*This step needs {needs} from the full course, so we have run it for you.*"]
    parts += ["<details><summary>Open this to see the step and its result</summary>"]
    parts += [f"```python\n{item.piece.text}\n```"]
    pictures: dict[str, object] = {}
    for output in cell["outputs"]:
        data = output.get("data", {"text/plain": output.get("text", "")})
        if "image/png" in data:
            pictures[file := f"result-{len(pictures) + 1}.png"] = {"image/png": data["image/png"]}
            alt = output["metadata"].get("image/png", {}).get("alt", "The figure of this step")
            parts.append(f"![{re.sub(r'[][]', '', alt)}](attachment:{file})")
        elif not "".join(data.get("text/plain", "")).startswith(UNGUESSED):
            parts.append(f"```text\n{''.join(data.get('text/plain', '')).rstrip()}\n```")
    return make.markdown(
        "\n\n".join([*parts, "</details>"]), **{"attachments": pictures} if pictures else {}
    )
