"""A service's type, by its name."""

from typing import Any

from ... import srv


def service_type(name: str) -> Any:
    """Return `srv.NextQuestion` for "next_question", in any namespace."""
    return getattr(srv, name.rpartition("/")[2].title().replace("_", ""))
