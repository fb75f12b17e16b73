import io
import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from typing import Any

import ifaddr
import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from hosting.server_lock import hold_server_lock
from hosting.startup import prepare
from hosting.workers import running_workers

SERVER_OPTIONS: dict[str, Any] = {
    # httptools drops the body of a request that offers HTTP/2, as Java's client does by default.
    "http": "h11",
    "ws": "none",
    "lifespan": "off",
    "log_level": "error",
    "server_header": False,
    # A phone that has left the network in mid-request would keep the server from exiting.
    "timeout_graceful_shutdown": 2,
}


class Command(BaseCommand):
    help = "Migrates the database and serves Bandolier."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--host", default="127.0.0.1", help="The address to listen on.")
        where.add_argument("--lan", action="store_true", help="Serve the local network too.")
        parser.add_argument("--workers", type=int, default=1, help="How many processes serve.")
        parser.add_argument(
            "--no-tasks",
            action="store_true",
            help="Leave the computer's turns and self-play to `worker` commands run elsewhere.",
        )

    def handle(
        self, *args: Any, host: str, port: int, lan: bool, workers: int, **options: Any
    ) -> None:
        interface = "0.0.0.0" if lan else host
        require_free_port(interface, port)
        if prepare():
            self.stdout.write("The database was empty, so this is a new site.")

        addresses = lan_addresses() if lan else []
        settings.ALLOWED_HOSTS += addresses
        settings.LAN_ADDRESS = settings.LAN_ADDRESS or next(iter(addresses), "")
        # Worker processes read their settings anew.
        os.environ["BANDOLIER_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        os.environ["BANDOLIER_LAN_ADDRESS"] = settings.LAN_ADDRESS
        self.stdout.write(f"Bandolier keeps its data in {settings.DATA_DIR}")
        if settings.SITE_URL:
            self.stdout.write(f"Open {settings.SITE_URL}/, served from {interface} port {port}")
        elif host != "127.0.0.1":
            self.stdout.write(f"Serving on {host} port {port}")
        else:
            for address in [host, *addresses]:
                self.stdout.write(f"Open http://{address}:{port}/")
        if lan and settings.LAN_ADDRESS:
            address = f"http://{settings.LAN_ADDRESS}:{port}/"
            self.stdout.write(f"On a phone, scan this for {address}")
            self.stdout.write(terminal_qr_code(address), ending="")
        self.stdout.flush()
        with hold_server_lock(), nullcontext() if options["no_tasks"] else running_workers():
            uvicorn.run(
                "config.asgi:served",
                factory=True,
                host=interface,
                port=port,
                workers=workers,
                forwarded_allow_ips=settings.PROXIES,
                **SERVER_OPTIONS,
            )


def require_free_port(interface: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in interface else socket.AF_INET
    try:
        socket.create_server((interface, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Port {port} of {interface} can't be used ({error}).") from error


def terminal_qr_code(address: str) -> str:
    """Half blocks keep it small, where the terminal can show them."""
    drawn, has_blocks = io.StringIO(), (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(address, micro=False).terminal(drawn, border=2, compact=has_blocks)
    return drawn.getvalue()


def lan_addresses() -> list[str]:
    """A home router's range first, before those of containers and VPNs."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = (ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254.")))
    return sorted(usable, key=lambda ip: not ip.startswith("192.168."))
