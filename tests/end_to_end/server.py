"""A real `tfconfig serve` on loopback, for the length of a test."""

import http.client
import json
import socket
import re
import subprocess
import tempfile

import support

WAIT = 60  # Seconds after which something counts as hung.


class Server:
    def __init__(self, workspace, *options, address="127.0.0.1"):
        self.test = workspace.test
        self.address = address
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            [support.TFCONFIG, "serve", "--port=0", "--format=json", *options],
            cwd=workspace.root, stdout=subprocess.PIPE, stderr=self.errors, text=True)
        self.test.addCleanup(self.stop)
        self.listening = json.loads(self.process.stdout.readline())
        self.port = self.listening["port"]
        self.token = self.listening["token"]
        self.owner = {"Authorization": f"Bearer {self.token}"}

    def stop(self):
        """Every test also proves a clean end, and that a sanitizer had nothing to say."""
        if self.errors.closed:
            return
        with self.process, self.errors:
            self.process.terminate()
            try:
                code = self.process.wait(WAIT)
            finally:
                self.process.kill()
            self.errors.seek(0)
            errors = re.sub("note: waiting for another .*\n", "", self.errors.read().decode())
            self.test.assertFalse(errors, "the server complained:\n" + errors)
            self.test.assertEqual((code, self.process.stdout.read()), (0, ""))

    def request(self, method, path, body=None, headers=None):
        """Returns the response, with its body as `text`."""
        connection = http.client.HTTPConnection(self.address, self.port, timeout=WAIT)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def ask(self, path, query=None, expect=200, headers=None):
        """GET, or POST if there is a query. Bytes are sent as they are. Without `headers`, it sends
        the token."""
        headers = self.owner if headers is None else headers
        body = json.dumps(query) if isinstance(query, dict) else query
        response = self.request("GET" if query is None else "POST", path, body, headers)
        if expect is not None:
            self.test.assertEqual(response.status, expect, response.text)
        self.test.assertEqual(response.getheader("Content-Type"), "application/json")
        return json.loads(response.text)

    def save(self, expect=200, **query):
        return self.ask("/v1/save", query, expect)

    def connect(self):
        connection = socket.create_connection((self.address, self.port), WAIT)
        self.test.addCleanup(connection.close)
        return connection


def first_error(report):
    return next(item for item in report["diagnostics"] if item["severity"] == "error")
