"""The settings of the teaching page."""

from __future__ import annotations

from dataclasses import dataclass

from ..errors import SettingError
from ..settings import Settings, setting

MIN_TOKEN_LENGTH = 16


@dataclass(frozen=True)
class ConsoleSettings(Settings):
    host: str = setting("127.0.0.1", "The address to listen on. Any but a loopback address needs a token.")
    port: int = setting(8765, "The port to listen on. 0: any free one.", 0, 65535)
    token: str = setting(
        "", "The secret that opens the page. Empty: one is made where needed. It always reads back as empty."
    )
    host_names: tuple[str, ...] = setting(
        (), "Names that browsers may use for this machine, besides its host name. Giving any needs a token."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.host:
            raise SettingError("host is empty: give 127.0.0.1 for this machine only, or 0.0.0.0 for the network")
        if self.token and len(self.token) < MIN_TOKEN_LENGTH:
            raise SettingError(
                f"token is too easy to guess: give at least {MIN_TOKEN_LENGTH} characters, or none to have one made"
            )
