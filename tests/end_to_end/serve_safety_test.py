"""Whom `tfconfig serve` refuses, and how it starts and ends."""

import fcntl
import gzip
import json
import os
import re
import signal
import subprocess
import unittest

import support
from server import WAIT, Server, first_error

LIMIT = 1 << 20
HEAD_LIMIT = 1 << 16
CONNECTIONS = 500


def read_until_closed(connection):
    received = b""
    try:
        while chunk := connection.recv(65536):
            received += chunk
    except ConnectionResetError:
        pass
    return received.decode()


class Case(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self)

    def assert_refused(self, server, rule, path="/v1/catalogue", query=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        report = server.ask(path, query, 403, headers)
        self.assertEqual((first_error(report)["rule"], report["features"]), (rule, []))


class OtherWebsites(Case):
    def test_host(self):
        server = Server(self.workspace, "--allow-host=Build.Example")
        for host in ("other.example", f"other.example:{server.port}", "localhost.example",
                     "127.0.0.1.example", "localhost:80@other.example", "192.0.2.1", ""):
            self.assert_refused(server, "foreign-host", Host=host)
            self.assert_refused(server, "foreign-host", "/", Host=host)
        for host in (f"localhost:{server.port}", "LOCALHOST:9", "build.example"):
            server.ask("/v1/catalogue", headers={"Host": host})

    def test_origin(self):
        server = Server(self.workspace)
        own = f"http://127.0.0.1:{server.port}"
        for origin in ("http://other.example", "null", "http://127.0.0.1:1", own + ".example"):
            self.assert_refused(server, "foreign-origin", Origin=origin)
            self.assert_refused(server, "foreign-origin", "/v1/save", {"enable": ["cuda"]},
                                Origin=origin, Authorization=f"Bearer {server.token}")
        self.assert_refused(server, "foreign-origin", Sec_Fetch_Site="cross-site")
        self.assertEqual(self.workspace.snapshot(), {})
        server.ask("/v1/catalogue", headers={"Origin": own})
        linked = server.request("GET", "/", headers={"Sec-Fetch-Site": "cross-site"})
        self.assertEqual(linked.status, 200)
        self.assertIn("frame-ancestors 'none'", linked.getheader("Content-Security-Policy"))
        self.assertNotIn(server.token, linked.text)

    def test_the_body_of_a_refused_request_is_not_read_as_a_request(self):
        server = Server(self.workspace)
        inner = b"GET /v1/catalogue HTTP/1.1\r\nHost: localhost\r\n\r\n"
        for path, host in (("/v1/resolve", "other.example"), ("/" + "x" * 9000, "localhost")):
            body = b"\r\n" * 4096 + inner
            connection = server.connect()
            connection.sendall(f"POST {path} HTTP/1.1\r\nHost: {host}\r\n"
                               f"Content-Length: {len(body)}\r\n\r\n".encode() + body)
            self.assertEqual(len(re.findall(r"HTTP/1.1 \d", read_until_closed(connection))), 1)


class Saving(Case):
    def test_it_needs_this_servers_token(self):
        server, other = Server(self.workspace), Server(self.workspace)
        self.assertEqual(server.listening["url"],
                         f"http://127.0.0.1:{server.port}/?token={server.token}")
        self.assert_refused(server, "bad-token", "/v1/save", {"enable": ["cuda"]})
        for token in ("", other.token, server.token[:-1], server.token + "0"):
            self.assert_refused(server, "bad-token", "/v1/save", {"enable": ["cuda"]},
                                Authorization=f"Bearer {token}")
        self.assertEqual(self.workspace.snapshot(), {})
        self.assertIn("cuda", support.enabled(server.save(enable=["cuda"])))

    def test_another_address_is_read_only(self):
        elsewhere = Server(self.workspace, "--host=127.0.0.2", address="127.0.0.2")
        for server in (elsewhere, Server(self.workspace, "--read-only")):
            self.assertNotIn("token", server.listening["url"])
            self.assertTrue(server.ask("/v1/status")["read_only"])
            self.assertTrue(server.ask("/v1/status")["has_token"])
            self.assertEqual(first_error(server.save(403, enable=["cuda"]))["rule"], "read-only")
            self.assert_refused(server, "foreign-host", Host="other.example")
            self.assertTrue(server.ask("/v1/resolve?enable=cuda")["ok"])
        self.assertEqual(self.workspace.snapshot(), {})


class Input(Case):
    def test_no_request_can_name_a_path(self):
        self.workspace.write("private.yaml", "features: {private_name: {}}")
        server = Server(self.workspace)
        for route, query in (("resolve", {"catalogue": "private.yaml"}),
                             ("resolve", {"context": {"catalogue": "private.yaml"}}),
                             ("catalogue", {"workspace": "."}),
                             ("lint", {"files": ["private.yaml"]}),
                             ("lint", {"baseline": "private.yaml"}),
                             ("lint", {"update_baseline": True})):
            self.assertNotIn("private_name", json.dumps(server.ask(f"/v1/{route}", query, 400)))
        for path in ("/private.yaml", "/../features/nccl.yaml", "/v1/configure"):
            server.ask(path, expect=404)

    def test_a_large_body_is_refused_before_it_is_sent(self):
        server = Server(self.workspace)
        for header in (f"Content-Length: {LIMIT + 1}", "Content-Length: " + "9" * 30,
                       f"Content-Length: {LIMIT + 1}\r\nExpect: 100-continue"):
            connection = server.connect()
            connection.sendall(
                f"POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
            self.assertRegex(read_until_closed(connection), f"(?s)^HTTP/1.1 413.*{LIMIT} bytes")
        self.assertTrue(server.ask("/v1/resolve", b"{}".ljust(LIMIT))["ok"])

    def test_a_large_head_is_refused_before_it_ends(self):
        server = Server(self.workspace)
        for start, more in ((b"GET /healthz HTTP/1.1\r\n", b"X-Filler: 0123456789\r\n"),
                            (b"GET /healthz HTTP/1.1\r\nCookie: ", b"a"), (b"GET /", b"a")):
            connection = server.connect()
            connection.sendall(start + more * (2 * HEAD_LIMIT // len(more)))
            self.assertRegex(read_until_closed(connection),
                             f"(?s)^HTTP/1.1 431.*{HEAD_LIMIT} bytes")
        server.ask("/healthz", headers={"Cookie": "a" * (HEAD_LIMIT // 2)})

    def test_chunks_are_counted_and_nothing_is_unpacked(self):
        server = Server(self.workspace)
        self.assertIn("cuda", support.enabled(
            server.ask("/v1/resolve", iter([b'{"enable":', b'["cuda"]}']))))
        connection = server.connect()
        connection.sendall(b"POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\n"
                           b"Transfer-Encoding: chunked\r\n\r\nffffff\r\n" + b" " * (LIMIT + 1))
        self.assertRegex(read_until_closed(connection), "^HTTP/1.1 413")
        server.ask("/v1/resolve", gzip.compress(b"{}"), 415, {"Content-Encoding": "gzip"})

    def test_odd_requests_get_whole_answers(self):
        server = Server(self.workspace)
        self.assertTrue(server.ask("/v1/resolve", headers={"Range": "bytes=5-9"})["ok"])
        self.assertEqual(server.request("HEAD", "/healthz").status, 200)
        self.assertEqual(server.request("DELETE", "/v1/save").getheader("Allow"), "POST")
        for sent, status in ((b"\x16\x03\x01 hello\r\n\r\n", 400),
                             (b"POST /v1/resolve HTTP/1.0\r\nHost: localhost\r\n\r\n", 200)):
            connection = server.connect()
            connection.sendall(sent)
            self.assertRegex(read_until_closed(connection), f'(?s)^HTTP/1.1 {status}.*"ok":')


class Crowds(Case):
    def test_slow_clients_make_room_for_others(self):
        server = Server(self.workspace)
        slow = [server.connect() for _ in range(CONNECTIONS + 50)]
        for connection in slow[50:]:
            connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n")
        self.assertTrue(server.ask("/v1/resolve")["ok"])
        self.assertEqual(read_until_closed(slow[0]), "")
        slow[-1].sendall(b"Connection: close\r\n\r\n")
        self.assertRegex(read_until_closed(slow[-1]), "^HTTP/1.1 200")

    def test_bodies_that_do_not_come_cannot_fill_the_memory(self):
        server = Server(self.workspace)
        answers = []
        for _ in range(70):
            answers.append(server.connect())
            answers[-1].sendall(b"POST /v1/resolve HTTP/1.1\r\nHost: localhost\r\n"
                                b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % LIMIT)
        statuses = [connection.recv(12).decode()[-3:] for connection in answers]
        if "503" not in statuses:  # The first had waited long enough to make room.
            self.assertNotIn("HTTP", read_until_closed(answers[0]))
        self.assertGreaterEqual(statuses.count("100"), 64)
        self.assertTrue(server.ask("/v1/resolve")["ok"])

    def test_a_save_that_waits_for_the_lock_holds_up_nothing(self):
        server = Server(self.workspace)
        folder = os.open(self.workspace.root, os.O_RDONLY)
        self.addCleanup(os.close, folder)
        fcntl.flock(folder, fcntl.LOCK_EX)
        for _ in range(20):
            server.connect().sendall(b"POST /v1/save?enable=cuda HTTP/1.1\r\nHost: localhost\r\n"
                                     + f"Authorization: Bearer {server.token}\r\n\r\n".encode())
        for path in ("/v1/status", "/v1/resolve", "/v1/check"):
            self.assertTrue(server.ask(path)["ok"])
        server.stop()
        self.assertEqual(self.workspace.snapshot(), {})


class Life(Case):
    def test_it_prints_its_url_and_ends_on_either_signal(self):
        for stop in (signal.SIGTERM, signal.SIGINT):
            with subprocess.Popen([support.TFCONFIG, "serve", "--port", "0"], text=True,
                                  cwd=self.workspace.root, stdout=subprocess.PIPE,
                                  stderr=subprocess.DEVNULL) as process:
                url = process.stdout.readline()
                process.send_signal(stop)
                self.assertEqual(process.wait(WAIT), 0)
                self.assertRegex(url, r"^http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}\n$")

    def test_open_connections_do_not_keep_it_alive(self):
        server = Server(self.workspace)
        server.connect()
        server.connect().sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        server.stop()
        self.assertRaises(ConnectionRefusedError, server.connect)

    def test_what_keeps_it_from_starting(self):
        taken = Server(self.workspace).port
        for option, words in ((f"--port={taken}", "--port=0 picks a free one"),
                              ("--port=70000", "no port"),
                              ("--allow-host=http://a", "no host name"),
                              ("--catalogue=nope", "no catalogue"),
                              ("--workspace=nope", "no folder")):
            result = self.workspace.tfconfig("serve", option, expect=2, timeout=WAIT)
            self.assertIn(words, result.stderr)
        self.workspace.write("tfconfig.yaml", "features: {a: {requires: b}}")
        self.assertEqual(first_error(self.workspace.report("serve", "--port=0", expect=2))["file"],
                         "tfconfig.yaml")


if __name__ == "__main__":
    support.main()
