"""The default method with a prior: general knowledge is one more piece of evidence, and teaching outweighs it."""

from typing import TYPE_CHECKING

from ...lazy import lazy_names

if TYPE_CHECKING:
    from .method import with_prior
    from .trained import InformedTrained

__all__ = ["InformedTrained", "with_prior"]
__getattr__ = lazy_names(__name__, {"InformedTrained": ".trained", "with_prior": ".method"})
