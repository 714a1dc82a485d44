from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert.filters.markdown_mistune import markdown2html_mistune

from autograder.grading.safe_content import safe_attachments, safe_markdown, safe_saved_outputs

HARMLESS_TAGS = {
    "p",
    "a",
    "em",
    "strong",
    "code",
    "pre",
    "div",
    "span",
    "br",
    "ul",
    "ol",
    "li",
    "hr",
}
HARMLESS_TAGS |= {"blockquote", "h1", "h2", "del", "input"}  # a task list's tick box
PIECES = ["<", ">", "script", "img src=x onerror=f()", "[", "]", "(", ")", "!", ":", "\n", " ", "`"]
PIECES += [
    "javascript:f()",
    "https://a.example",
    '"',
    "```",
    "$",
    "\\",
    "&lt;",
    "x",
    "attachment:a",
]
PIECES += ["[x](", "[x]: ", "![x](", "mermaid", "- "]


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag in HARMLESS_TAGS
        for name, value in attributes:
            assert name in ("class", "href", "title", "id", "start", "type", "disabled", "checked")
            assert name != "href" or value.startswith(("https://", "http://", "#"))
            assert "mermaid" not in (value or "").lower() or name != "class"


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_markdown_renders_as_anything_active(text):
    Tags().feed(markdown2html_mistune(safe_markdown(text, {})))


@pytest.mark.parametrize(
    "text",
    ["The **gap** is 3 < 5, and $x^2$.", "See [this](https://a.example).", "```python\nx[0]\n```"],
)
def test_ordinary_writing_is_unchanged(text):
    assert safe_markdown(text, {}) == text


def test_a_pasted_picture_is_kept_and_a_drawing_with_script_is_not():
    pasted = {
        "a.png": {"image/png": "iVBORw0KGgo="},
        "b.svg": {"image/svg+xml": "<svg onload=f()>"},
    }
    kept = safe_attachments(pasted)
    assert list(kept) == ["a.png"]
    assert safe_markdown("![a](attachment:a.png)", kept) == "![a](attachment:a.png)"


def test_saved_outputs_keep_only_text_and_real_pictures():
    data = {"text/html": "<script>", "image/png": '"><script>', "text/plain": ["a", "b"]}
    assert safe_saved_outputs([{"data": data}, 7]) == [
        {"output_type": "stream", "name": "stdout", "text": "ab"}
    ]
