import base64

import ipywidgets
import matplotlib.pyplot as plt
import pytest

from overfit_utils.environment import GRADING_FLAG
from overfit_utils.explorers import panel
from overfit_utils.explorers.polynomial import draw_polynomial, explore_polynomial


@pytest.fixture
def shown(monkeypatch):
    """What gets displayed, and the panels that get built."""
    bundles, panels, vbox = [], [], ipywidgets.VBox

    def keep_panel(*args, **kwargs):
        panels.append(vbox(*args, **kwargs))
        return panels[-1]

    monkeypatch.delenv(GRADING_FLAG, raising=False)
    monkeypatch.setattr(panel, "display", lambda bundle, raw: bundles.append(bundle))
    monkeypatch.setattr(ipywidgets, "VBox", keep_panel)
    return bundles, panels


def test_each_slider_redraws_the_picture_and_a_still_is_left_behind(shown):
    open_figures = plt.get_fignums()
    explore_polynomial()
    (bundle,), (box,) = shown
    sliders, picture = box.children
    degree, alpha = sliders.children
    assert degree.description == "degree"
    assert "application/vnd.jupyter.widget-view+json" in bundle
    pictures = [bytes(picture.value)]
    assert base64.b64decode(bundle["image/png"]) == pictures[0]
    for slider, value in [(degree, degree.max), (alpha, 100.0)]:
        slider.value = value
        pictures.append(bytes(picture.value))
    assert len(set(pictures)) == 3
    assert plt.get_fignums() == open_figures


def test_nothing_is_drawn_while_grading(shown, monkeypatch):
    monkeypatch.setenv(GRADING_FLAG, "1")
    explore_polynomial()
    assert shown == ([], [])


def test_a_degree_off_the_slider_is_refused():
    with pytest.raises(ValueError, match="from 1 to 15"):
        draw_polynomial(16, 0.0)
