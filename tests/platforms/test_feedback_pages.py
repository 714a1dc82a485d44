import base64
import re

import nbformat
from bs4 import BeautifulSoup
from nbconvert.exporters import HTMLExporter

from autograder.platforms.nbgrader.feedback import FeedbackExporter


def with_a_pasted_picture(course, picture):
    notebook = nbformat.read(course.notebook("solutions", "01_splits"), as_version=4)
    pasted = nbformat.v4.new_markdown_cell("![my sketch](attachment:a.png)")
    pasted["attachments"] = {"a.png": {"image/png": base64.b64encode(picture).decode()}}
    notebook.cells.append(pasted)
    return notebook


def test_each_page_of_a_class_is_the_one_that_nbconvert_would_make(course):
    ours, stock = (kind(template_name="classic") for kind in (FeedbackExporter, HTMLExporter))
    for picture in (b"first student's", b"second student's"):
        notebook = with_a_pasted_picture(course, picture)
        page = str(BeautifulSoup(ours.from_notebook_node(notebook)[0], "html.parser"))
        expected = stock.from_notebook_node(notebook)[0]
        assert page == re.sub("No description has been provided[ a-z]*", "A figure", expected)
        assert base64.b64encode(picture).decode() in page
