"""Clients that add as little as they can to what is timed: one kept connection each."""

import json
import secrets
import socket
from gzip import decompress
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import httptools
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart


class Connection:
    def __init__(self, port):
        self.port, self.socket = port, socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._parser = httptools.HttpResponseParser(self)

    def send(self, method, path, headers, body=b""):
        headers = {"Host": f"127.0.0.1:{self.port}", "Content-Length": len(body), **headers}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.headers, self.body, self._is_complete = [], bytearray(), False
        self.socket.sendall(f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body)

    def receive(self):
        data = self.socket.recv(1 << 20)
        if not data:
            raise ConnectionAbortedError("The server hung up.")
        self._parser.feed_data(data)

    def answer(self, worst=399):
        while not self._is_complete:
            self.receive()
        assert self._parser.get_status_code() <= worst, self.body[-2000:]
        return self.body

    def on_header(self, name, value):
        self.headers.append((name.decode().lower(), value.decode()))

    def on_body(self, chunk):
        self.body += chunk

    def on_message_complete(self):
        self._is_complete = True


class Stream(Connection):
    def events(self):
        """Those that have come whole since it was last asked."""
        *blocks, self.body = self.body.split(b"\n\n")
        return [json.loads(b.partition(b"data: ")[2]) for b in blocks if b.startswith(b"id: ")]

    def wait_for(self, seq):
        while b"id: %d\n" % seq not in self.body or not self.body.endswith(b"\n\n"):
            self.receive()


class Client:
    """A guest, with a token and a signed-in browser."""

    def __init__(self, port):
        self.port, self.cookies, self.token = port, {}, ""
        self.reconnect()
        self.token = self.api("guests/", {})["token"]
        link = urlsplit(self.api("me/handover/", {})["link"]).path
        self.page(link)
        self.start_tap(link)
        self.finish()

    def reconnect(self):
        """The server closes a connection that has been idle for a few seconds."""
        self.connection = Connection(self.port)

    def start_call(self, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        if body is None:
            return self.connection.send("GET", f"/api/v1/{path}", headers)
        headers["Idempotency-Key"] = secrets.token_hex()
        return self.connection.send("POST", f"/api/v1/{path}", headers, json.dumps(body).encode())

    def api(self, path, body=None):
        self.start_call(path, body)
        return json.loads(self.finish() or "null")

    def start_upload(self, path, content):
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": MULTIPART_CONTENT}
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("upload", content)})
        self.connection.send("POST", f"/api/v1/{path}", headers, body)

    def start_page(self, path, **headers):
        self.connection.send("GET", path, self._browser() | headers)

    def page(self, path, **headers):
        self.start_page(path, **headers)
        return self.finish()

    def start_tap(self, path, command=None, **form):
        form |= {"csrfmiddlewaretoken": self.cookies["csrftoken"], "key": secrets.token_hex()}
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
        body = urlencode(form | {"do": json.dumps(command)})
        self.connection.send("POST", path, self._browser() | headers, body.encode())

    def finish(self):
        body = self.connection.answer()
        for name, value in self.connection.headers:
            if name == "set-cookie" and "-messages=" not in value:
                self.cookies |= {key: morsel.value for key, morsel in SimpleCookie(value).items()}
        return decompress(body) if "content-encoding" in dict(self.connection.headers) else body

    def watch(self, battle):
        stream = Stream(self.port)
        stream.send("GET", f"{battle['page']}updates/", self._browser())
        return stream

    def _browser(self):
        cookies = "; ".join(map("=".join, self.cookies.items()))
        return {"Cookie": cookies, "Accept-Encoding": "gzip"}
