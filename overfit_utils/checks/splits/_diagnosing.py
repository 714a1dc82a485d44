"""Runs `diagnose_fit` on one case of each kind, and names the mistake from those that go wrong."""

from dataclasses import dataclass

from overfit_utils.checking import Answer, Mistake, describe, expect, fail

OVER, UNDER, GOOD = "overfit", "underfit", "good fit"

GAP_IGNORED = Mistake(
    "max-gap-ignored",
    "Whatever `max_gap` is, your verdict stays the same. Overfitting shows in the gap between the "
    "two accuracies, and the caller says how much is too much.",
    "Overfitting is a gap, not a high training score.",
)
LEVEL_IGNORED = Mistake(
    "target-level-ignored",
    "Whatever `target` is, your verdict stays the same. A small gap is not enough: a model can be "
    "equally poor on both sets.",
    "No gap does not mean a good model: check the level too.",
)
LEVEL_FIRST = Mistake(
    "level-judged-before-gap",
    "A model that does much worse on new rows is overfitting, at any level. In which order do you "
    "apply the rules?",
    "A low score can come from overfitting: look at the gap first.",
)
GAP_SIGN = Mistake(
    "gap-sign-wrong",
    "Doing better on the validation rows is luck, not memorising. Which accuracy is the higher one "
    "when a model overfits?",
    "The gap has a direction: training accuracy minus validation accuracy.",
)
LEVEL_FROM_VALIDATION = Mistake(
    "underfit-judged-on-validation",
    "A model underfits when it fails even on the rows that it learnt from. Which accuracy do you "
    "compare with `target`?",
    "Underfitting shows in the training score.",
)
BOUNDARY = Mistake(
    "diagnosis-boundary-wrong",
    "Only the cases that lie exactly on a limit go wrong. Read the rules again for `<` against "
    "`<=`, and `>` against `>=`.",
    "Strict and non-strict comparisons.",
)
NAMES_SWAPPED = Mistake(
    "overfit-underfit-swapped",
    "You tell the two failures apart, but give each the other's name. Which of them follows the "
    "training rows too closely?",
    "The words: overfitting follows the noise, underfitting misses the pattern.",
)

# For each mistake, the sets of kinds of case that its variants get wrong.
SIGNATURES = {
    LEVEL_FIRST: [{"wide gap, low"}, {"wide gap, low", "wide gap, astride", "astride"}],
    GAP_SIGN: [{"lucky"}, {"lucky", "wide gap, high", "wide gap, astride", "wide gap, low"}],
    LEVEL_FROM_VALIDATION: [{"astride"}],
    BOUNDARY: [{"gap at limit"}, {"level at limit"}, {"gap at limit", "level at limit"}],
}


@dataclass(frozen=True)
class Case:
    """Two accuracies and their verdict. "Astride" kinds have the target between the two."""

    kind: str
    train: float
    val: float
    verdict: str


@dataclass(frozen=True)
class Verdicts:
    """What an answer said of each case, under one pair of limits."""

    target: float
    max_gap: float
    said: dict[Case, str]


def ask(answer: Answer, train: float, val: float, target: float, max_gap: float) -> str:
    """The answer's verdict, which must be one of the three."""
    said = answer(train, val, target, max_gap)
    verdict = said.strip().lower() if isinstance(said, str) else ""
    expect(
        verdict in (OVER, UNDER, GOOD),
        f'The result should be "{OVER}", "{UNDER}" or "{GOOD}", but it is {describe(said)}.',
    )
    return verdict


def collect(answer: Answer, cases: list[Case], target: float, max_gap: float) -> Verdicts:
    """The answer's verdict on each case."""
    said = {case: ask(answer, case.train, case.val, target, max_gap) for case in cases}
    return Verdicts(target, max_gap, said)


def expect_recognised(answer: Answer, verdicts: Verdicts, verdict: str) -> None:
    """Fail unless every case that deserves `verdict` got it."""
    for case, said in verdicts.said.items():
        if case.verdict == verdict != said:
            fail(
                f"A training accuracy of {case.train:g} and a validation accuracy of {case.val:g}, "
                f"with `target={verdicts.target:g}` and `max_gap={verdicts.max_gap:g}`, "
                f'should give "{verdict}", but gave "{said}".',
                _explain(answer, verdicts),
            )


def _explain(answer: Answer, verdicts: Verdicts) -> Mistake | None:
    target, max_gap, said = verdicts.target, verdicts.max_gap, verdicts.said

    def is_unmoved_by(*limits: tuple[float, float]) -> bool:
        return all(ask(answer, c.train, c.val, *pair) == said[c] for c in said for pair in limits)

    if is_unmoved_by((target, 0.001), (target, 0.9)):
        return GAP_IGNORED
    if is_unmoved_by((0.01, max_gap), (1.0, max_gap)):
        return LEVEL_IGNORED
    opposite = {OVER: UNDER, UNDER: OVER, GOOD: GOOD}
    if all(said[case] == opposite[case.verdict] for case in said):
        return NAMES_SWAPPED
    missed = {case.kind for case in said if said[case] != case.verdict}
    return next((mistake for mistake, kinds in SIGNATURES.items() if missed in kinds), None)
