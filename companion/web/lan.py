"""What a phone needs to reach the page: our addresses, a secret key and a certificate."""

import secrets
import ssl
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import ifaddr
import segno
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

KEY_LIFE_S = 12 * 3600
_EVENING_S = 4 * 3600  # guessed; a stored key with less life than this would end in the middle of a game
_KEY_BYTES = 16
_CERTIFICATE_LIFE = timedelta(days=365)  # Safari refuses one that lasts much longer
_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "virtual", "tun")


@dataclass(frozen=True)
class Lan:
    addresses: Sequence[str]
    secret: "SecretKey"
    port: int
    secure_port: int

    @property
    def key(self) -> str:
        return self.secret.current()

    def to_json(self) -> dict[str, object]:
        links = [f"http://{address}:{self.port}/phone.html?key={self.key}" for address in self.addresses]
        codes = [segno.make(link, "m").svg_data_uri(scale=5, light="#fff") for link in links]
        return {"links": links, "codes": codes, "key": self.key, "secure_port": self.secure_port}


def home_addresses() -> list[str]:
    """This computer's addresses on private networks, the likeliest Wi-Fi first."""
    found = [
        (any(mark in adapter.nice_name.lower() for mark in _VIRTUAL_ADAPTERS), ip_address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)  # IPv4
    ]
    usable = [
        (virtual, ip) for virtual, ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)
    ]
    return list(dict.fromkeys(str(ip) for _, ip in sorted(usable, key=lambda pair: (pair[0], -int(pair[1])))))


class SecretKey:
    """What a phone must bring. It is stored, so that a restart need not take the phone down from its lamp."""

    def __init__(self, folder: Path) -> None:
        """Raises `OSError` if it cannot be stored."""
        self._path, self._lock = folder / "lan-key.txt", threading.Lock()
        self._key, self._made_at = "", 0.0
        with suppress(OSError, ValueError):
            self._key, self._made_at = self._path.read_text("ascii"), self._path.stat().st_mtime
        is_whole = len(self._key) == 2 * _KEY_BYTES and self._key.isalnum()
        if not is_whole or self._age_s > KEY_LIFE_S - _EVENING_S:
            self._renew()

    def current(self) -> str:
        """The clock is read at each use, since a timer stands still while a laptop sleeps."""
        with self._lock, suppress(OSError):  # a new key that cannot be stored still replaces the old one
            if self._age_s > KEY_LIFE_S:
                self._renew()
        return self._key

    @property
    def _age_s(self) -> float:
        return abs(time.time() - self._made_at)  # the clock may have been set back

    def _renew(self) -> None:
        self._key, self._made_at = secrets.token_hex(_KEY_BYTES), time.time()
        _write_private(self._path, self._key.encode())


def certificate(folder: Path, addresses: Sequence[str]) -> Path:
    """A PEM file with its key. It is kept while it fits, so that the phone's browser warns only once."""
    path = folder / "lan-certificate.pem"
    if not _fits(path, addresses):
        _write_private(path, _self_signed(addresses))
    return path


def _fits(path: Path, addresses: Sequence[str]) -> bool:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path, password="")  # its own key is with it
        found = x509.load_pem_x509_certificate(path.read_bytes())
        names = found.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (OSError, ValueError, x509.ExtensionNotFound):
        return False
    covered = {str(address) for address in names.get_values_for_type(x509.IPAddress)}
    return covered >= set(addresses) and found.not_valid_after_utc > datetime.now(UTC) + timedelta(days=1)


def _self_signed(addresses: Sequence[str]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Table Companion")])
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _CERTIFICATE_LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(a)) for a in addresses]), False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + signed.public_bytes(pem)


def _write_private(path: Path, content: bytes) -> None:
    path.unlink(missing_ok=True)
    path.touch(0o600)
    path.write_bytes(content)
