"""Grades only so many submissions in any 24 hours. A further one keeps the earlier score."""

from datetime import datetime, timedelta
from typing import Any

DAY = timedelta(hours=24)


class DailyLimit:
    """Counted from the submission's own time, so that a regrade decides the same way."""

    def __init__(self, metadata: dict[str, Any], most: int) -> None:
        self._most = most if metadata.get("created_at") else 0
        self._recent: list[datetime] = []
        if not self._most:
            return
        self._now = datetime.fromisoformat(metadata["created_at"])
        earlier = [
            entry
            for entry in metadata.get("previous_submissions") or []
            if not entry.get("autograder_error") and _time(entry) < self._now
        ]
        self._last: dict[str, Any] = max(earlier, key=_time, default={})
        # Gradescope passes on the last results only, so they carry the times that counted.
        carried = ((self._last.get("results") or {}).get("extra_data") or {}).get("graded_at")
        times = map(_time, earlier) if carried is None else map(datetime.fromisoformat, carried)
        self._recent = sorted(time for time in times if self._now - time < DAY)

    @property
    def reached(self) -> bool:
        return 0 < self._most <= len(self._recent)

    def count(self, results: dict[str, Any], *, graded: bool) -> None:
        """Note in `results` which submissions count. One that could not be graded does not."""
        if self._most:
            times = [*self._recent, self._now] if graded else self._recent
            results["extra_data"] = {"graded_at": [time.isoformat() for time in times]}

    def earlier_results(self) -> dict[str, Any]:
        """The last submission's results, under a notice."""
        score = float(self._last.get("score") or 0)
        # A hidden test keeps the total hidden too.
        kept = {
            "score": score,
            "tests": [{"name": "Earlier score", "visibility": "after_published"}],
        }
        results = dict(self._last.get("results") or kept)
        free = (self._recent[-self._most] + DAY).astimezone(self._now.tzinfo)
        results["output"] = (
            f"This submission was not graded: the limit is {self._most} in any 24 hours. You "
            f"keep your earlier score, and the results below are the earlier ones. "
            f"Submit again after {free:%Y-%m-%d %H:%M} (UTC{free:%z})."
        )
        results["output_format"] = "text"
        self.count(results, graded=False)
        return results


def _time(submission: dict[str, Any]) -> datetime:
    return datetime.fromisoformat(submission["submission_time"])
