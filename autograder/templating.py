"""Loads a page's template. Whatever is put into it is escaped."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from overfit_utils.checking.render import inline_html


def load_template(path: Path) -> jinja2.Template:
    """It can import from the templates beside it, and from head.html."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([path.parent, Path(__file__).parent]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["number"] = lambda value, digits=1: f"{round(value, digits):g}"
    templates.filters["percent"] = lambda share: f"{share:.0%}"
    templates.filters["with_code"] = lambda text: Markup(inline_html(text))
    return templates.get_template(path.name)
