"""What a check is written with. docs/adapting.md in the instructor's manual shows how."""

from overfit_utils.checking.agreement import expect_agrees, or_named, same
from overfit_utils.checking.answer import Answer, AnswerError, Call, Handle
from overfit_utils.checking.expectations import (
    as_array,
    as_choice,
    as_integer,
    as_model,
    as_number,
    as_parts,
    as_vector,
    as_verdict,
    describe,
    expect_close,
    expect_inputs_unchanged,
    is_close,
    predictions,
)
from overfit_utils.checking.feedback import Feedback
from overfit_utils.checking.host import record
from overfit_utils.checking.mistakes import CheckFailed, Mistake, expect, fail
from overfit_utils.checking.properties import (
    depends_on_its_inputs,
    draw_seed,
    expect_columns_allowed,
    expect_moved,
    expect_seed_decides,
    expect_tier,
    expect_unmoved,
    leaves_inputs_unchanged,
    shared_problem,
)
from overfit_utils.checking.recorder import Fit, fits_in, recording, rows_of
from overfit_utils.checking.remembering import remembered
from overfit_utils.checking.watcher import Watcher

__all__ = [
    "Answer",
    "AnswerError",
    "Call",
    "CheckFailed",
    "Feedback",
    "Fit",
    "Handle",
    "Mistake",
    "Watcher",
    "as_array",
    "as_choice",
    "as_integer",
    "as_model",
    "as_number",
    "as_parts",
    "as_vector",
    "as_verdict",
    "depends_on_its_inputs",
    "describe",
    "draw_seed",
    "expect",
    "expect_agrees",
    "expect_close",
    "expect_columns_allowed",
    "expect_inputs_unchanged",
    "expect_moved",
    "expect_seed_decides",
    "expect_tier",
    "expect_unmoved",
    "fail",
    "fits_in",
    "is_close",
    "leaves_inputs_unchanged",
    "or_named",
    "predictions",
    "record",
    "recording",
    "remembered",
    "rows_of",
    "same",
    "shared_problem",
]
