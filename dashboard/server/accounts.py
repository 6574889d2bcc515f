"""Whether a connection on loopback comes from the account that runs this process."""

import os
import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address

import psutil

Address = tuple[str, int]

# From Linux's netlink.h, sock_diag.h and inet_diag.h. The manual page is sock_diag(7).
_NETLINK_SOCK_DIAG, _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST = 4, 20, 1
_ANY_STATE, _NO_COOKIE = 0xFFFFFFFF, b"\xff" * 8
_HEADER = struct.Struct("=IHH8x")  # length, type, flags
_REQUEST = struct.Struct("=BB2xI4s16s16s4x8s")  # family, protocol, states, ports, hosts, cookie
_REPLY = struct.Struct("=4x4s56xII")  # ports, account, inode

_IS_LINUX = sys.platform == "linux"
_last_client: list[psutil.Process] = []


def is_own_connection(client: Address, server: Address) -> bool:
    """False also if the account cannot be found out."""
    if _IS_LINUX:
        with suppress(OSError):  # a kernel may be built without socket diagnostics
            return _account_of_socket(client, server) == os.geteuid()
    return _is_held_by_own_process(client, server)


def _account_of_socket(local: Address, remote: Address) -> int | None:
    """Ask Linux, as `ss` does. It also knows the sockets of sshd, whose process is closed to us."""
    family = socket.AF_INET6 if ":" in local[0] else socket.AF_INET
    ports = struct.pack("!HH", local[1], remote[1])
    hosts = ip_address(local[0]).packed, ip_address(remote[0]).packed
    request = _REQUEST.pack(family, socket.IPPROTO_TCP, _ANY_STATE, ports, *hosts, _NO_COOKIE)
    header = _HEADER.pack(_HEADER.size + _REQUEST.size, _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST)
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.send(header + request)
        reply = kernel.recv(4096)
    if _HEADER.unpack_from(reply)[1] != _SOCK_DIAG_BY_FAMILY:
        raise OSError("The kernel does not know the socket.")
    found_ports, account, inode = _REPLY.unpack_from(reply, _HEADER.size)
    # A closed socket is reported as root's, and once it is gone, a listener on its port may be.
    return account if inode and found_ports == ports else None


def _is_held_by_own_process(local: Address, remote: Address) -> bool:
    """The process that connected last is tried first: a browser sends many requests in a row."""

    def holds_it(process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return process.username() == me and any(
                (_plain(each.laddr), _plain(each.raddr)) == (local, remote)
                for each in process.net_connections("tcp")
                if each.raddr
            )
        return False

    me = psutil.Process().username()
    if any(map(holds_it, _last_client)):
        return True
    client = next(filter(holds_it, psutil.process_iter()), None)
    if client:
        _last_client[:] = [client]
    return client is not None


def _plain(address: Address) -> Address:
    """An IPv6 socket may connect to an IPv4 address, which it writes with a prefix."""
    return address[0].removeprefix("::ffff:"), address[1]
