"""The addresses at which other devices may reach this machine."""

import socket
from ipaddress import IPv4Address

import ifaddr

_BEYOND_THIS_NETWORK = ("198.51.100.1", 9)
"""Reserved for examples, so that only the default route leads to it."""


def network_addresses() -> list[str]:
    """The default route's first. The others serve where there is none, or it is a VPN's."""
    adapters = [
        IPv4Address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4
    ]
    # Container bridges usually take the 172 range, and an unplugged adapter a link-local address.
    adapters.sort(key=lambda address: (address.is_link_local, address.packed[0] == 172))
    found = dict.fromkeys([*_of_default_route(), *adapters])
    return [str(address) for address in found if not address.is_loopback]


def _of_default_route() -> list[IPv4Address]:
    """Connecting a UDP socket sends nothing: it only has the system look the route up."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as lookup:
        try:
            lookup.connect(_BEYOND_THIS_NETWORK)
        except OSError:
            return []
        return [IPv4Address(lookup.getsockname()[0])]
