"""A camera's address as people type it, with its login kept apart, so that nothing shows a password by mistake."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from companion.errors import InputError

_SCHEMES = ("http", "https", "rtsp", "rtsps")
_RTSP_PORTS = (554, 8554)
_EXAMPLE = "That is not a camera's address. One looks like 192.168.1.23:8080/video."

_SCHEME = re.compile(r"([a-z]+)://", re.IGNORECASE)
_HOST = r"(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d+)?"
_HOST_THEN_PATH = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?[/?]")  # an @ after this is no login
_NAME_AND_PASSWORD = re.compile(r"[^\W\d][\w.@-]*:\S*")
# Four numbers, a name on the home network, or any name with a port. A file's name is none of these.
_BARE_HOST = re.compile(r"(?:\d+(?:\.\d+){3}|localhost|[\w-]+\.local|[\w.-]+(?=:\d))(?::\d+)?(?:[/?].*)?")
_DRIVE = re.compile(r"[a-zA-Z]:[\\/]")
_PASSWORD_FIELD = re.compile(
    r"(pass?(?:word|wd)?|pwd|token)=[^&;]*", re.IGNORECASE
)  # some cameras take it in the query


@dataclass(frozen=True)
class Address:
    scheme: str
    host: str
    """With its port. This is all that a message shows."""
    path: str = field(repr=False)
    login: tuple[str, str] | None = field(repr=False)

    @classmethod
    def parse(cls, typed: str) -> "Address":
        scheme, login, rest = _split(typed)
        try:
            parts = urlsplit(f"//{rest}")
            port = parts.port
        except ValueError:
            raise InputError(_EXAMPLE) from None
        scheme = scheme or ("rtsp" if port in _RTSP_PORTS else "http")
        if not (is_address(typed) and scheme in _SCHEMES and re.fullmatch(_HOST, parts.netloc) and port != 0):
            raise InputError(_EXAMPLE)
        name, _, password = login.partition(":")
        path = rest.removeprefix(parts.netloc)
        return cls(scheme, parts.netloc, path, (unquote(name), unquote(password)) if login else None)

    @property
    def without_login(self) -> str:
        return f"{self.scheme}://{self.host}{self.path}"

    @property
    def with_login(self) -> str:
        login = ":".join(quote(part, safe="") for part in self.login) + "@" if self.login else ""
        return f"{self.scheme}://{login}{self.host}{self.path}"

    @property
    def safe_to_keep(self) -> str:
        return f"{self.scheme}://{self.host}" + _PASSWORD_FIELD.sub(r"\1=", self.path)


def is_address(typed: str) -> bool:
    """Whether it was meant as one, even if it is mistyped."""
    _, login, rest = _split(typed)
    return "://" in typed or ":" in login or bool(_BARE_HOST.fullmatch(rest))


def holds_password(typed: str) -> bool:
    """Stricter than `is_address`, since it is asked of any text: "12:00@home" is a folder's name."""
    scheme, login, rest = _split(typed)
    if scheme or _BARE_HOST.fullmatch(rest):
        return ":" in login or bool(_PASSWORD_FIELD.search(rest))
    return bool(_NAME_AND_PASSWORD.fullmatch(login))


def _split(typed: str) -> tuple[str, str, str]:
    """The scheme, the login and the rest. The first two may be empty."""
    rest, scheme = typed.strip(), ""
    if found := _SCHEME.match(rest):
        scheme, rest = found[1].lower(), rest[found.end() :]
    if _DRIVE.match(rest):
        return scheme, "", rest
    # A password may hold any sign, so the login runs to the last @ before anything that is plainly a host.
    starts = [0, *(sign.end() for sign in re.finditer("@", rest))]
    start = next((at for at in starts if _HOST_THEN_PATH.match(rest, at)), starts[-1])
    return scheme, rest[:start].removesuffix("@"), rest[start:]
