"""Keeps a student's text and pictures readable in a browser, and unable to act there."""

import base64
import binascii
import re
from typing import Any

from autograder.intake.documents import text_of

MAX_TEXT = 20_000
MAX_SAVED_OUTPUTS = 20
_SIGNATURES = {"image/png": b"\x89PNG\r\n\x1a\n", "image/jpeg": b"\xff\xd8\xff"}


def safe_markdown(text: str, attachments: dict[str, Any]) -> str:
    """`text` with a space put into each tag, unsafe link and MathJax command that loads."""
    pictures = "".join(rf"|attachment:{re.escape(name)}\)" for name in attachments)
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text)
    text = re.sub(r"!(?=\[(?![^\[\]]{0,200}\]\(attachment:))", "! ", text)  # no outside pictures
    text = re.sub(rf"\](?=:|\((?!https?://{pictures}))", "] ", text)
    text = re.sub(r"<(?=[^\s<>]{0,200}:)", "< ", text)
    text = re.sub(
        r"^([ \t>*+\d.)-]*(?:`{3,}|~{3,}))(?!python$|$)", "\\1\n", text, flags=re.MULTILINE
    )
    return re.sub(r"\\(?=href|require|style|class|cssId|unicode|mmlToken|bbox)", r"\\ ", text)


def safe_attachments(attachments: dict[str, Any]) -> dict[str, Any]:
    """The pictures that were pasted into a text cell."""
    return {
        name: pictures
        for name, bundle in list(attachments.items())[:MAX_SAVED_OUTPUTS]
        if re.fullmatch(r"[A-Za-z0-9._-]{1,200}", name) and (pictures := _pictures(bundle))
    }


def safe_saved_outputs(outputs: list[Any]) -> list[dict[str, Any]]:
    """The pictures and plain text among a cell's saved outputs."""
    kept = []
    for output in outputs[:MAX_SAVED_OUTPUTS]:
        if not isinstance(output, dict):
            continue
        data = output["data"] if isinstance(output.get("data"), dict) else {}
        if pictures := _pictures(data):
            kept.append(display_output(pictures))
        elif text := text_of(output.get("text") or data.get("text/plain")):
            kept.append(text_output(text))
    return kept


def picture_output(png: bytes) -> list[dict[str, Any]]:
    """An output for a runner's picture, or none if it is no picture."""
    pictures = _pictures({"image/png": base64.b64encode(png).decode()})
    return [display_output(pictures)] if pictures else []


def text_output(text: str, stream: str = "stdout") -> dict[str, Any]:
    cut = text_of(text[: MAX_TEXT + 100]).replace("\x1b", "")
    return {"output_type": "stream", "name": stream, "text": cut}


def display_output(data: dict[str, str]) -> dict[str, Any]:
    return {"output_type": "display_data", "data": data, "metadata": {}}


def _pictures(bundle: Any) -> dict[str, str]:
    for kind, signature in _SIGNATURES.items():
        try:
            content = (
                base64.b64decode(text_of(bundle.get(kind))) if isinstance(bundle, dict) else b""
            )
        except (binascii.Error, ValueError):
            continue
        if content.startswith(signature):
            return {kind: base64.b64encode(content).decode()}
    return {}
