"""General knowledge: what common words look like, from a vision-language model. It needs the extra `prior`."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names
from .names import DEFAULT_PRIOR_MODEL

if TYPE_CHECKING:
    from .knowledge import Prior

__all__ = ["DEFAULT_PRIOR_MODEL", "Prior"]
__getattr__ = lazy_names(__name__, {"Prior": ".knowledge"})
