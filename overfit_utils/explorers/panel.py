"""Sliders above a picture that follows them."""

import base64
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from overfit_utils.environment import being_graded
from overfit_utils.plots.style import to_png


def show_explorer(draw: Callable[..., Figure], controls: Mapping[str, Any]) -> None:
    """Show `draw(**values)` and redraw it whenever one of the `controls` changes.

    The output also holds the first picture as a PNG, for viewers that cannot run widgets.
    """
    if being_graded():
        return

    def render() -> bytes:
        return to_png(draw(**{name: control.value for name, control in controls.items()}))

    first = render()
    picture = ipywidgets.Image(value=first, format="png", layout={"max_width": "100%"})
    for control in controls.values():
        control.continuous_update = False
        control.style.description_width = "initial"
        control.observe(lambda _: setattr(picture, "value", render()), names="value")
    sliders = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
    panel = ipywidgets.VBox([sliders, picture], layout={"align_items": "flex-start"})
    still = {"image/png": base64.b64encode(first).decode(), "text/plain": "<explorer>"}
    display({**panel._repr_mimebundle_(), **still}, raw=True)
