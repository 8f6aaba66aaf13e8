"""Who may use the page. It shows a camera and edits the memory, so other machines and other sites are kept out."""

from __future__ import annotations

import hmac
import ipaddress
import secrets
import socket
from contextlib import suppress

from aiohttp import web

from .settings import ConsoleSettings

HEADERS = {
    # Were markup ever to get into the page, it could neither run nor send anything anywhere.
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Access:
    def __init__(self, settings: ConsoleSettings) -> None:
        self._settings = settings
        self._shared = not _is_loopback(settings.host) or bool(settings.host_names)
        self._token = settings.token or (secrets.token_urlsafe(16) if self._shared else "")
        machine = socket.gethostname()
        names = (settings.host, machine, f"{machine.partition('.')[0]}.local", *settings.host_names)
        self._names = {name.lower() for name in names}
        # The cookie stands for the token without being it, and outlives a restart where the token does.
        self._pass = _digest(self._token)
        self._cookie = f"grounded_lang_{settings.port}"

    def address(self, port: int) -> str:
        """Return the address to open. A token that was made here follows the `#`, which browsers never send."""
        host = self._settings.host
        if (address := _ip_address(host)) and address.is_unspecified:
            host = socket.gethostname()
        fragment = f"#token={self._token}" if self._token != self._settings.token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/{fragment}"

    def refuse_other_sites(self, request: web.Request) -> None:
        if not self._is_own_host(request):
            raise web.HTTPForbidden(
                text="This name is not known to be the robot's: use its address, or add the name to `host_names`."
            )
        # The scheme is left out, since a proxy in front may be the one that speaks HTTPS.
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
            raise web.HTTPForbidden(text="Other sites may not use the teaching page.")

    def admits(self, request: web.Request) -> bool:
        return not self._token or hmac.compare_digest(
            _digest(request.cookies.get(self._cookie, "")), _digest(self._pass)
        )

    def unlock(self, token: str) -> web.Response:
        if not hmac.compare_digest(_digest(token), self._pass):
            raise web.HTTPUnauthorized(text="That is not the token.")
        response = web.Response(status=204)
        response.set_cookie(self._cookie, self._pass, httponly=True, samesite="Strict")
        return response

    def _is_own_host(self, request: web.Request) -> bool:
        """Another site can point a name of its own at this machine, but it cannot be served from a bare address."""
        try:
            name = request.url.host or ""
        except ValueError:
            return False
        return _is_loopback(name) or (self._shared and (name in self._names or _ip_address(name) is not None))


def _digest(secret: str) -> str:
    return hmac.new(secret.encode(errors="replace"), b"teaching page", "sha256").hexdigest()


def _is_loopback(host: str) -> bool:
    address = _ip_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    return None
