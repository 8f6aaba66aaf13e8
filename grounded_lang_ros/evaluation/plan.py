"""How thoroughly an evaluation is run."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import SettingError

FOLDS = 4
# How often a few descriptions of each object are drawn.
DRAWS = 3


@dataclass(frozen=True)
class Plan:
    splits: int = 10
    test_share: float = 0.25  # of the objects never called so, the most distant share that tests a word
    small_draws: bool = False  # score as the authors' script does, not on all of a word's test views
    per_object: int | None = None  # descriptions of each object that are taught; None for all

    def __post_init__(self) -> None:
        if self.splits < 1 or (self.per_object is not None and self.per_object < 1) or not 0 < self.test_share <= 1:
            raise SettingError(f"{self}: splits and per_object must be at least 1, and test_share in (0, 1]")

    @property
    def lessons(self) -> int:
        """How many learners the two protocols train for one method and corpus."""
        return self.splits + FOLDS * (DRAWS if self.per_object else 1)
