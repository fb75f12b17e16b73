import io
import os
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import ifaddr
import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connections

UNUSED_STATIC_FILES = ["redoc", "ext", "htmax-*", "htmx-4*"]


class Command(BaseCommand):
    help = "Migrates the database and serves Bandolier."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="Serve the local network too.")
        parser.add_argument("--workers", type=int, default=1, help="How many processes serve.")

    def handle(self, *args: Any, port: int, lan: bool, workers: int, **options: Any) -> None:
        interface = "0.0.0.0" if lan else "127.0.0.1"
        require_free_port(interface, port)
        try:
            call_command("migrate", verbosity=0)
        except OperationalError as error:
            raise CommandError(f"The database can't be opened: {error}") from error
        connections.close_all()
        call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED_STATIC_FILES)

        addresses = lan_addresses() if lan else []
        settings.ALLOWED_HOSTS += addresses
        settings.LAN_ADDRESS = settings.LAN_ADDRESS or next(iter(addresses), "")
        # Worker processes read their settings anew.
        os.environ["BANDOLIER_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
        os.environ["BANDOLIER_LAN_ADDRESS"] = settings.LAN_ADDRESS
        self.stdout.write(f"Bandolier keeps its data in {settings.DATA_DIR}")
        for address in ["127.0.0.1", *addresses]:
            self.stdout.write(f"Open http://{address}:{port}/")
        if lan and settings.LAN_ADDRESS:
            address = f"http://{settings.LAN_ADDRESS}:{port}/"
            self.stdout.write(f"On a phone, scan this for {address}")
            self.stdout.write(terminal_qr_code(address), ending="")
        self.stdout.flush()
        uvicorn.run(
            "config.asgi:application",
            host=interface,
            port=port,
            workers=workers,
            lifespan="off",
            log_level="warning",
            server_header=False,
        )


def require_free_port(interface: str, port: int) -> None:
    try:
        socket.create_server((interface, port)).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Port {port} can't be used ({error}). Pick another.") from error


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
