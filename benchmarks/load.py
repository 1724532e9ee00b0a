"""`arguendo serve` under load: latency at a fixed rate, a hard search, and memory.

    python -m benchmarks.load [OPTION...] [PART...]

Turns arrive at random times whether or not earlier ones have been answered, and each is timed from
when it was due. Every conversation is about a real case of its own, opened by a private link.
"""

import argparse
import asyncio
import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

import numpy as np
import pandas as pd
import psutil
import uvloop
from sklearn.ensemble import RandomForestClassifier

from arguendo import Domain
from benchmarks.conversation import LINES

CONVERSATIONS = 200
SETTINGS = "starts_per_minute = 1000000\nrequests_per_minute = 1000000"


@dataclass
class Client:
    """One kept-alive connection. A real HTTP client would take a core from the server."""

    port: int
    token: str
    path: str = ""
    streams: Any = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def post(self, path: str, body: object, token: str = "") -> Any:
        data = json.dumps(body)
        async with self.lock:
            if self.streams is None or self.streams[0].at_eof():
                self.streams = await asyncio.open_connection("127.0.0.1", self.port)
            reader, writer = self.streams
            writer.write(
                f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                f"Authorization: Bearer {token or self.token}\r\n"
                f"Idempotency-Key: {perf_counter()}\r\n"
                f"Content-Length: {len(data)}\r\n\r\n{data}".encode()
            )
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            reply = await reader.readexactly(int(head.split("content-length: ")[1].split()[0]))
        assert head[9] == "2", reply
        return json.loads(reply)

    async def invite(self, row: int) -> "Client":
        link = await self.post("/api/links", {"row": row})
        ticket = await self.post("/api/conversations", {"link": link["token"]})
        return Client(self.port, ticket["token"], f"/api/conversations/{ticket['id']}/turns")


@dataclass
class Server:
    process: psutil.Process
    operator: Client

    def total(self, measure: Callable[[psutil.Process], float]) -> float:
        return sum(map(measure, [self.process, *self.process.children()]))

    def cpu(self) -> float:
        return self.total(lambda each: sum(each.cpu_times()[:2]))

    def megabytes(self) -> float:
        return self.total(lambda each: each.memory_info().rss) / 1e6


@contextmanager
def serving(domain: str, options: argparse.Namespace) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder:
        config, arguendo = Path(folder, "site.toml"), [sys.executable, "-m", "arguendo"]
        config.write_text(SETTINGS)
        db = f"--db={options.db or Path(folder, 'db')}"
        account = ["account", "add", f"load {random.getrandbits(32)}", "--role=site", db]
        key = subprocess.check_output([*arguendo, *account], text=True).strip()
        serve = ["serve", domain, "--port=0", f"--workers={options.workers}", f"--config={config}"]
        with (
            Path(folder, "log").open("w") as log,
            psutil.Popen([*arguendo, *serve, db], stdout=subprocess.PIPE, stderr=log) as process,
        ):
            try:
                port = re.findall(rb":(\d+)/", process.stdout.readline())[0]
                while _listeners(process) < options.workers:
                    sleep(0.1)
                yield Server(process, Client(int(port), key))
            finally:
                process.terminate()


def _listeners(process: psutil.Process) -> int:
    sockets = (each for one in (process, *process.children()) for each in one.net_connections())
    return sum(each.status == psutil.CONN_LISTEN for each in sockets)


async def load(
    people: Sequence[Client], lines: Sequence[str], rate: float, seconds: float, proxy: bool = False
) -> str:
    """Behind a `proxy`, a turn comes by any connection, and so to any worker."""

    async def turn(person: Client, line: str, due: float) -> float:
        connection = chance.choice(people) if proxy else person
        await connection.post(person.path, {"text": line}, person.token)
        return perf_counter() - due

    chance, due, sent = random.Random(0), perf_counter(), []
    scripts = [islice(cycle(lines), n % len(lines), None) for n in range(len(people))]
    for _ in range(int(rate * seconds)):
        due += chance.expovariate(rate)
        await asyncio.sleep(due - perf_counter())
        who = chance.randrange(len(people))
        sent.append(asyncio.create_task(turn(people[who], next(scripts[who]), due)))
    median, late, worst = np.percentile(await asyncio.gather(*sent), [50, 99, 100]) * 1000
    return f"median {median:.1f} ms, 99th percentile {late:.0f} ms, worst {worst:.0f} ms"


async def gather(server: Server, domain: Domain, first: str) -> list[Client]:
    """Declined people, who have each said one line so that their cases are in memory."""
    rows = (n for n in range(len(domain.rows)) if domain.case(n).outcome != domain.schema.desired)
    people = [await server.operator.invite(row) for row in islice(cycle(rows), CONVERSATIONS)]
    await asyncio.gather(*(each.post(each.path, {"text": first}) for each in people))
    return people


async def latency(options: argparse.Namespace) -> None:
    with serving(options.domain, options) as server:
        people = await gather(server, Domain.load(options.domain), "hello")
        before = server.cpu()
        lines = options.lines.read_text("utf-8").splitlines() if options.lines else LINES
        timing = await load(people, lines, options.rate, options.seconds, options.proxy)
        cost = (server.cpu() - before) / (options.rate * options.seconds) * 1000
    print(f"{options.rate} turns/s: {timing}; {cost:.2f} ms of CPU each")


async def search(options: argparse.Namespace) -> None:
    """On a wide forest, where the easiest change is not proven before the deadline."""
    data = pd.DataFrame(np.random.default_rng(0).normal(size=(2000, 60))).add_prefix("x")
    model = RandomForestClassifier(100, max_depth=6, random_state=0).fit(data, data.sum(axis=1) > 0)
    domain, searches = Domain.from_model(model, data, desired=True), []

    async def insist(person: Client) -> None:
        while True:
            started = perf_counter()
            await person.post(person.path, {"moves": [{"kind": "recourse", "easiest": True}]})
            searches.append(perf_counter() - started)

    with tempfile.TemporaryDirectory() as folder:
        domain.save(folder)
        with serving(folder, options) as server:
            people = await gather(server, domain, "hello")
            lines, seconds = ["what if x1 were 2?", "how sure are you?"], options.seconds / 3
            rate = options.rate / 2  # the search has a core to itself
            print(f"{rate:.0f} turns/s alone: {await load(people, lines, rate, seconds)}")
            worst = await server.operator.invite(int(data.sum(axis=1).argmin()))
            hard = asyncio.create_task(insist(worst))
            timing = await load(people, lines, rate, seconds)
            hard.cancel()
    print(f"Beside searches of {np.median(searches):.1f} s, back to back: {timing}")


async def memory(options: argparse.Namespace) -> None:
    with serving("credit", options) as server:

        async def visit(client: Client, rows: range) -> None:
            for row in rows:
                person = await client.invite(row)
                await client.post(person.path, {"text": "why?"}, person.token)

        clients = [Client(server.operator.port, server.operator.token) for _ in range(4)]
        for thousands in range(1, 11):
            await asyncio.gather(
                *(visit(each, range(n, 1000, 4)) for n, each in enumerate(clients))
            )
            if thousands % 2 == 0:
                print(f"After {thousands},000 conversations: {server.megabytes():.0f} MB")


PARTS = {each.__name__: each for each in (latency, search, memory)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--db", help="a scratch database; by default, a new SQLite file")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--rate", type=int, default=300, help="turns a second")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--domain", default="credit", help="for the latency part")
    parser.add_argument("--lines", type=Path, help="what people say in turn, one to a line")
    parser.add_argument("--proxy", action="store_true", help="share connections among people")
    arguments = parser.parse_args()
    for part in arguments.parts or PARTS:
        uvloop.run(PARTS[part](arguments))
