"""Feedback pages, with the work that a whole class shares done once."""

import re
from functools import lru_cache
from typing import Any

from jinja2 import pass_context
from nbconvert.exporters import HTMLExporter, TemplateExporter
from nbconvert.filters import Highlight2HTML
from nbconvert.filters.widgetsdatatypefilter import WidgetsDataTypeFilter

REMEMBERED_CELLS = 512  # several notebooks' worth


class FeedbackExporter(HTMLExporter):
    """Renders each provided cell once, and does not parse the finished page again."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        remembered = lru_cache(REMEMBERED_CELLS)
        self._highlighted = remembered(Highlight2HTML(pygments_lexer="ipython3", parent=self))
        self._rendered = remembered(lambda source: HTMLExporter.markdown2html(self, {}, source))

    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        if self.embed_images or context.get("cell", {}).get("attachments"):
            return super().markdown2html(context, source)
        return self._rendered(source)

    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        resources = self._init_resources(resources)
        self.register_filter(
            "highlight_code", lambda source, language=None, **_: self._highlighted(source, language)
        )
        self.register_filter(
            "filter_data_type",
            WidgetsDataTypeFilter(self._nb_metadata, parent=self, resources=resources),
        )
        # HTMLExporter's own version spends half its time in BeautifulSoup, to add this attribute.
        page, resources = TemplateExporter.from_notebook_node(self, nb, resources, **options)
        return re.sub(r"<img(?![^<>]*\salt=)", '<img alt="A figure"', page), resources
