"""Who may do what. On loopback only the owner gets in, and beyond it the owner grants rights."""

import ipaddress
from dataclasses import dataclass

LOOPBACK = "127.0.0.1"


@dataclass
class Grants:
    """What the owner allows when the dashboard listens beyond loopback."""

    changes: bool = False
    text: bool = False


grants = Grants()


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def is_private() -> bool:
    """Whether only the owner is let in. Paths on the server are shown only then."""
    import streamlit as st

    return is_loopback(st.get_option("server.address") or LOOPBACK)


def can_write() -> bool:
    return grants.changes or is_private()


def shows_text() -> bool:
    return grants.text or is_private()
