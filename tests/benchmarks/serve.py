#!/usr/bin/env python3
"""Loads `tfconfig serve` with wrk, beside /healthz and the command line; gives it large
answers to make and slow clients to bear; then times its page.

Usage: serve.py TFCONFIG

The server keeps no answers, so each request is solved. Exits with 1 if a target is missed.
"""

import contextlib
import json
import os
import pathlib
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator

TIMING = pathlib.Path(__file__).resolve().parents[1] / "page/timing.js"
MAKE_MODEL = pathlib.Path(__file__).resolve().parents[2] / "tools/make-model"
CLIENTS = 16
SECONDS = 5
MIN_RESOLVES_A_SECOND = 2000
MIN_RATIO_TO_COMMAND = 5
MAX_MEMORY_GROWTH = 1.1
MAX_GROWTH_BY_LARGE_ANSWERS = 2
SLOW_CLIENTS = 200
MAX_HEALTH_SECONDS = 1
MAX_STOP_SECONDS = 3
MAX_PAGE_RATIO = 5  # For 80 times the features of the built-in catalogue.

QUERIES = {
    "defaults": "platform=linux_x86_64",
    "nccl, which needs a search": "platform=linux_x86_64&enable=nccl",
    "nccl on Windows: reasons and fixes": "platform=windows&enable=nccl",
}


def load(url: str, seconds: int = SECONDS) -> tuple[float, int, int]:
    """Requests a second, requests, and failures."""
    text = subprocess.check_output(["wrk", "-t1", f"-c{CLIENTS}", f"-d{seconds}s", url], text=True)
    failures = [int(count) for line in re.findall(r"(?:Socket errors|Non-2xx.*):(.*)", text)
                for count in re.findall(r"\d+", line)]
    return (float(re.findall(r"Requests/sec: *(\S+)", text)[0]),
            int(re.findall(r"(\d+) requests in", text)[0]), sum(failures))


def commands_a_second(tfconfig: str, query: str, folder: str) -> float:
    """The same question to one process after another, on every core."""
    runs = 1000
    command = ["xargs", f"-P{os.cpu_count()}", "-n1", tfconfig, "check",
               *(f"--{part}" for part in query.split("&"))]
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, input="--format=json\n" * runs, text=True,
                            stdout=subprocess.PIPE)
    elapsed = time.perf_counter() - start
    assert result.stdout.count('"features": [') >= runs
    return runs / elapsed


def megabytes(process: int) -> float:
    status = pathlib.Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6


def measure_api(tfconfig: str, folder: str, process: int, base: str) -> list[str]:
    missed = []
    health, _, failures = load(f"{base}/healthz")
    print(f"/healthz: {health:,.0f} a second from {CLIENTS} clients\n")
    print("| Resolve | A second | Of /healthz | Times the command line |\n|---|--:|--:|--:|")
    for title, query in QUERIES.items():
        rate, _, failed = load(f"{base}/v1/resolve?{query}")
        failures += failed
        ratio = rate / commands_a_second(tfconfig, query, folder)
        print(f"| {title} | {rate:,.0f} | {rate / health:.2f} | {ratio:.0f} |")
        if rate < MIN_RESOLVES_A_SECOND or ratio < MIN_RATIO_TO_COMMAND:
            missed.append(f"too few resolves a second for {title}")

    warm = megabytes(process)
    more = [load(f"{base}/v1/resolve?{query}", 2 * SECONDS) for query in QUERIES.values()]
    failures += sum(failed for _, _, failed in more)
    end = megabytes(process)
    print(f"\nMemory: {warm:.1f} MB, and {end:.1f} MB after {sum(n for _, n, _ in more):,} more "
          f"resolves. Failed requests: {failures}.\n")
    if end > MAX_MEMORY_GROWTH * warm:
        missed.append("memory grows")
    if failures:
        missed.append("requests failed")
    return missed


@contextlib.contextmanager
def serving(tfconfig: str, folder: str) -> Iterator[tuple["subprocess.Popen[bytes]", int]]:
    with subprocess.Popen([tfconfig, "serve", "--port=0", "--format=json"], cwd=folder,
                          stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout is not None
            yield server, json.loads(server.stdout.readline())["port"]
        finally:
            server.terminate()


def fetch(port: int, path: str) -> tuple[float, int]:
    """Seconds, and bytes."""
    start = time.perf_counter()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{port}{path}") as answer:
        size = len(answer.read())
    return time.perf_counter() - start, size


def slow_client(port: int, sent: str) -> socket.socket:
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect(("127.0.0.1", port))
    client.sendall(sent.encode())
    return client


def measure_bounds(server: "subprocess.Popen[bytes]", port: int) -> list[str]:
    large = "/v1/resolve?platform=all"
    _, size = fetch(port, large)
    after_one = megabytes(server.pid)
    for _ in range(19):
        fetch(port, large)
    after_twenty = megabytes(server.pid)
    print(f"Memory at 1,000 features, with answers of {size / 1e6:.1f} MB: {after_one:.0f} MB "
          f"after one, and {after_twenty:.0f} MB after twenty.")

    alone = max(fetch(port, "/healthz")[0] for _ in range(50))
    head = "HTTP/1.1\r\nHost: localhost\r\n"
    # They stall at once, in the head, in the body, and before they read their answer.
    ways = ["", f"GET /healthz {head}", f"POST /v1/resolve {head}Content-Length: 99\r\n\r\n{{",
            f"GET {large} {head}\r\n"]
    clients = [slow_client(port, ways[number % len(ways)]) for number in range(SLOW_CLIENTS)]
    beside, most = 0.0, 0.0
    for _ in range(50):
        beside = max(beside, fetch(port, "/healthz")[0])
        most = max(most, megabytes(server.pid))
        time.sleep(0.1)
    print(f"The slowest of 50 /healthz: {alone * 1000:.0f} ms alone, and {beside * 1000:.0f} ms "
          f"beside {SLOW_CLIENTS} slow clients, with whom memory reached {most:.0f} MB.")

    start = time.perf_counter()
    server.terminate()
    code = server.wait()
    stop = time.perf_counter() - start
    print(f"SIGTERM ended it beside them in {stop:.1f} s.\n")
    for client in clients:
        client.close()
    return [target for target, is_missed in (
        ("large answers take memory", after_twenty > MAX_GROWTH_BY_LARGE_ANSWERS * after_one),
        ("slow clients hold up /healthz", beside > MAX_HEALTH_SECONDS),
        ("it does not stop in time", stop > MAX_STOP_SECONDS or code != 0)) if is_missed]


def measure_page(tfconfig: str) -> list[str]:
    small, large = (json.loads(subprocess.check_output(
        ["node", str(TIMING), count], env={**os.environ, "TFCONFIG": tfconfig}))
        for count in ("0", "2000"))
    print("| In the page | Built-in | 2,000 features | Ratio |\n|---|--:|--:|--:|")
    for step in small:
        print(f"| {step} | {small[step]:.0f} ms | {large[step]:.0f} ms "
              f"| {large[step] / small[step]:.1f} |")
    return [f"'{step}' is too slow at 2,000 features" for step in small
            if large[step] > MAX_PAGE_RATIO * small[step]]


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    tfconfig = str(pathlib.Path(sys.argv[1]).resolve())
    with tempfile.TemporaryDirectory() as folder:
        with serving(tfconfig, folder) as (server, port):
            missed = measure_api(tfconfig, folder, server.pid, f"http://127.0.0.1:{port}")
        subprocess.run([MAKE_MODEL, "1000", folder], check=True, stdout=subprocess.DEVNULL)
        with serving(tfconfig, folder) as (server, port):
            missed += measure_bounds(server, port)
    missed += measure_page(tfconfig)
    for target in missed:
        print(f"Missed: {target}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
