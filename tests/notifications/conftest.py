import ssl
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.servers import free_port


@pytest.fixture
def smtp(tmp_path):
    """A real mail server, which takes nothing without TLS and its login."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(trusted := tmp_path / "authority.pem")
    port, inbox = free_port(), []

    async def keep(server, session, envelope):
        inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"club", b"b@nana"), handled=False)

    controller = Controller(
        SimpleNamespace(handle_DATA=keep),
        "127.0.0.1",
        port,
        tls_context=context,
        require_starttls=True,
        auth_required=True,
        authenticator=check,
    )
    controller.start()
    url = f"smtp+tls://club:b%40nana@127.0.0.1:{port}"
    yield SimpleNamespace(url=url, trusted=str(trusted), inbox=inbox)
    controller.stop()
