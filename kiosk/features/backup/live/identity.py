"""A laptop's Syncthing id, which is the hash of its certificate, and the start of it that people compare."""

import base64
import hashlib
import ipaddress
import re
from typing import Annotated

from pydantic import Field

from engine.errors import BoothError
from engine.words import clean_line, shorten

PORT = 22417  # not Syncthing's own, which the laptop's owner may be using
CODE_LENGTH = 12  # 60 bits: nobody makes a certificate to match within a weekend
PRIVATE_NETWORKS = (
    *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16", "127.0.0.0/8"),
    *("fc00::/7", "fe80::/10", "::1/128"),
)

Device = Annotated[str, Field(pattern=r"^[A-Z2-7]{52}$")]
_LOOK_ALIKES = str.maketrans("018", "OIB")


def device_of(certificate: str) -> str:
    import ssl

    return base64.b32encode(hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).digest()).decode().rstrip("=")


def device_from_api(shown: str) -> str:
    """Syncthing shows an id in groups, with a check letter after every 13."""
    return re.sub(r"(.{13}).", r"\1", shown.replace("-", ""))


def code_of(device: str) -> str:
    return "-".join(device[start : start + 4] for start in range(0, CODE_LENGTH, 4))


def parse_code(typed: str) -> str:
    letters = re.sub(r"[\s-]", "", typed).upper().translate(_LOOK_ALIKES)
    if not re.fullmatch(f"[A-Z2-7]{{{CODE_LENGTH}}}", letters):
        raise BoothError(
            f"'{shorten(clean_line(typed))}' is not a laptop's code. Give the 12 characters that it shows."
        )
    return code_of(letters)


def parse_address(typed: str) -> str:
    """Parse HOST:PORT. Only a number will do, as looking a name up could reach the internet."""
    parts = re.fullmatch(r"([\d.]+)(?::(\d{1,5}))?", typed.strip())
    try:
        host, port = ipaddress.IPv4Address(parts[1] if parts else ""), int((parts and parts[2]) or PORT)
        private = host.is_unspecified or any(host in ipaddress.ip_network(network) for network in PRIVATE_NETWORKS)
        if private and 0 < port < 2**16:
            return f"{host}:{port}"
    except ValueError:
        pass
    raise BoothError(f"'{shorten(clean_line(typed))}' is not a local network's address. Give one such as 192.168.1.20.")


def device_at(address: str) -> str | None:
    """Whoever answers there. That proves nothing until a person has compared its code."""
    import ssl

    host, _, port = address.partition(":")
    try:
        return device_of(ssl.get_server_certificate((host, int(port)), timeout=2))
    except OSError:
        return None
