"""A turn that was acknowledged is never lost, repeated or put out of order, on either database."""

import os
import re
import resource
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count

import httpx
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from arguendo import Conversation, Domain
from arguendo.errors import InputError
from arguendo.review import heads, seats, tables
from arguendo.review.database import Database
from arguendo.web.server import listening
from arguendo.web.workers import BALANCED
from tests.web.processes import command
from tests.web.serving import Person, bearer, eventually, ok, serve


@pytest.fixture(scope="module")
def workers(fresh):
    """Two servers on one database, which share nothing else."""
    db = fresh()
    with serve(None, db=db, budget=10) as one, serve(None, db=db, budget=10) as other:
        yield one, other


def everywhere(person, workers):
    return [Person(each.client, person.id, person.token) for each in workers]


def at_once(call, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(call, items))


def post(person, text, key):
    return person.post("/turns", json={"text": text}, headers={"Idempotency-Key": key})


def listens(client):
    with socket.socket() as probe:
        return probe.connect_ex((client.base_url.host, client.base_url.port)) == 0


def test_the_migrations_make_the_tables_that_the_code_uses(workers):
    with workers[0].office.db.read() as c:
        context = MigrationContext.configure(c, opts={"version_table": "arguendo_version"})
        differences = compare_metadata(context, tables.metadata)
    assert [each for each in differences if each[0] not in ("remove_table", "remove_index")] == []


@pytest.mark.skipif(not BALANCED, reason="Only Linux deals connections out evenly.")
def test_workers_share_a_port_are_replaced_and_end_with_the_first(tmp_path):
    def helper():
        """The other process that answers on a new connection, if this one reaches it."""
        with suppress(httpx.TransportError):
            headers = bearer(key) | {"Connection": "close"}
            metrics = served.client.get("/api/metrics", headers=headers).text
            return {*map(int, re.findall(r'worker="(\d+)"', metrics))} - {
                served.process.pid,
                *ended,
            }

    with command(tmp_path, "--workers=2") as served:
        key, ended = re.search(r"API key (\S+)", served.output.read_text())[1], []
        ended += eventually(helper)
        os.kill(ended[0], signal.SIGKILL)
        eventually(helper)
        with pytest.raises(InputError, match="in use"):
            listening(served.client.base_url.host, served.client.base_url.port, workers=2)
        served.kill()
        eventually(lambda: not listens(served.client))
    assert "ERROR" not in served.log.read_text()


def test_a_database_from_a_newer_version_is_refused(db):
    with closing(Database(db)) as database, database.write() as c:
        c.exec_driver_sql("UPDATE arguendo_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer Arguendo"):
        Database(db)


def test_any_worker_carries_a_conversation_on(workers):
    lines = ["what can I do?", "I can't do that", "what else?", "undo", "test me", "approved"]
    seats = everywhere(workers[0].start(persona=1), workers)
    chat = Conversation(Domain.load("credit").persona(1))
    for number, line in enumerate(lines):
        assert seats[number % 2].say(line)["text"] == chat.say(line).text


def test_a_conversation_that_has_left_memory_is_resumed(db, monkeypatch):
    monkeypatch.setattr(seats, "IDLE", 0)
    chat = Conversation(Domain.load("credit").persona(2))
    with serve(None, db=db) as site:
        person = site.start(persona=2)
        for line in ("why?", "what else?", "my age is wrong, I'm 30", "undo", "what else?"):
            assert person.say(line)["text"] == chat.say(line).text


def test_turns_sent_at_once_are_put_in_order(workers):
    seats = everywhere(workers[0].start(persona=1), workers)
    replies = at_once(lambda n: seats[n % 2].say("what else?" if n else "why?"), range(12))
    stored = ok(seats[0].get())["turns"]
    assert stored == sorted(replies, key=lambda reply: reply["number"])
    chat = Conversation(Domain.load("credit").persona(1))
    assert [each["text"] for each in stored] == [chat.say(each["said"]).text for each in stored]


def test_a_retry_is_not_applied_twice(workers):
    seats = everywhere(workers[0].start(persona=1), workers)
    replies = at_once(lambda n: ok(post(seats[n % 2], "appeal", "k")), range(8))
    view = ok(seats[1].get())
    assert replies == view["turns"] * 8
    assert len(view["appeals"]) == 1
    assert post(seats[0], "why?", "k").status_code == 422
    assert ok(post(workers[0].start(persona=1), "why?", "k"))["said"] == "why?"


def test_conversations_at_once_cannot_overdraw_a_budget(workers):
    link = workers[0].link(row=395)["token"]
    people = [workers[n % 2].start(link=link) for n in range(16)]
    replies = at_once(lambda person: person.say("what if I were 40?"), people)
    assert sum("40" in each["text"] for each in replies) == 10


@pytest.mark.parametrize(
    "change", ["UPDATE events SET kind = ''", "DELETE FROM events", "UPDATE notes SET text = ''"]
)
def test_the_database_itself_refuses_to_rewrite_history(workers, change):
    person = workers[0].start(persona=1)
    ok(person.post(f"/appeals/{person.say('appeal')['appeal']}/messages", json={"text": "Hello"}))
    with pytest.raises(sa.exc.DBAPIError, match="append-only"), workers[0].office.db.write() as c:
        c.exec_driver_sql(change)


def test_a_commit_that_fails_leaves_no_transaction_open(db):
    """The next turn on that connection would be answered, but never committed."""
    with closing(Database(db)) as database:
        with database.write() as c:
            c.exec_driver_sql("CREATE TABLE a (id int PRIMARY KEY)")
            c.exec_driver_sql("CREATE TABLE b (id int REFERENCES a DEFERRABLE INITIALLY DEFERRED)")
        with pytest.raises(sa.exc.IntegrityError), database.write() as c:
            c.exec_driver_sql("INSERT INTO b VALUES (1)")
        with database.read() as c:
            assert c.exec_driver_sql("SELECT * FROM b").all() == []


def test_a_case_erased_while_a_worker_catches_up_is_reported_as_erased(workers, monkeypatch):
    def erased_meanwhile(*arguments):
        head = admit(*arguments)
        workers[1].office.privacy.erase(head.case_id, None)
        return head

    admit, (here, there) = heads.admit, everywhere(workers[0].start(persona=1), workers)
    here.say("why?")
    there.say("what else?")
    monkeypatch.setattr(heads, "admit", erased_meanwhile)
    response = post(here, "why?", "k")
    assert (response.status_code, "erased" in response.json()["detail"]) == (404, True)


def test_the_log_is_scrubbed_though_another_worker_is_making_a_checkpoint(tmp_path):
    def checkpoint(mode):
        with closing(sqlite3.connect(path, timeout=60)) as other:
            return not other.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()[0]

    with (
        closing(Database(path := tmp_path / "db")) as database,
        ThreadPoolExecutor(1) as pool,
        closing(sqlite3.connect(path)) as reader,
    ):
        reader.executescript("BEGIN; SELECT * FROM cases")  # which holds the checkpoint up
        with database.write() as c:
            c.exec_driver_sql("CREATE TABLE erased (id int)")
        pool.submit(eventually, lambda: checkpoint("FULL"))
        eventually(lambda: not checkpoint("PASSIVE"))
        sa.event.listen(database.engine, "after_cursor_execute", lambda *_: reader.rollback())
        database.scrub()
        assert (tmp_path / "db-wal").stat().st_size == 0


def test_kill_9_under_load_loses_no_acknowledged_turn(db, tmp_path):
    def talk(person):
        with suppress(httpx.TransportError):
            for number in count():
                heard[person.id].append(ok(post(person, "why?", str(number))))

    with command(tmp_path, "--db", db) as served, ThreadPoolExecutor(6) as pool:
        people = [served.start(persona=number) for number in range(1, 7)]
        heard = {person.id: [] for person in people}
        talking = pool.map(talk, people)
        eventually(lambda: min(map(len, heard.values())) >= 5)
        served.kill()
        list(talking)
    with serve(None, db=db) as site:
        for person in (Person(site.client, each.id, each.token) for each in people):
            unanswered = ok(post(person, "why?", str(len(heard[person.id]))))
            assert ok(person.get())["turns"] == [*heard[person.id], unanswered]


def assert_fails_clearly_then_recovers(person, outage):
    before = person.say("why?")
    with outage:
        for line in ("you can't use my age", "appeal"):
            response = post(person, line, line)
            assert (response.status_code, response.headers["retry-after"]) == (503, "1")
            assert "database is down or its disk is full" in response.json()["detail"]
    after = ok(post(person, "appeal", "appeal"))
    view = ok(person.get())
    assert (view["turns"], view["verdict"]) == ([before, after], "stands")
    assert [each["reference"] for each in view["appeals"]] == [after["appeal"]]


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux limits another process.")
def test_sqlite_recovers_from_a_disk_that_takes_no_more(tmp_path):
    @contextmanager
    def full(pid):
        limits = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (4096, limits[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, limits)

    with command(tmp_path) as served:
        assert_fails_clearly_then_recovers(served.start(persona=1), full(served.process.pid))
    assert "The database failed" in served.log.read_text()


def test_postgresql_recovers_from_the_error_of_a_full_disk(postgresql):
    @contextmanager
    def full(db):
        with db.write() as c:
            c.exec_driver_sql(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS "
                "$$ BEGIN RAISE disk_full; END $$;"
                "CREATE TRIGGER no_room AFTER INSERT ON turns EXECUTE FUNCTION no_room()"
            )
        yield
        with db.write() as c:
            c.exec_driver_sql("DROP FUNCTION no_room CASCADE")

    with serve(None, db=postgresql.database()) as site:
        assert_fails_clearly_then_recovers(site.start(persona=1), full(site.office.db))


def test_postgresql_can_crash_and_restart_under_the_server(postgresql):
    @contextmanager
    def down(client):
        postgresql.stop()
        try:
            assert client.get("/api/health").status_code == 503
            yield
        finally:
            postgresql.start()

    with serve(None, db=postgresql.database()) as site:
        assert_fails_clearly_then_recovers(site.start(persona=1), down(site.client))


def test_a_connection_that_was_dropped_while_idle_fails_no_turn(postgresql, monkeypatch):
    monkeypatch.setattr("arguendo.review.database.TRUSTED", 0)
    with serve(None, db=postgresql.database()) as site:
        person = site.start(persona=1)
        person.say("why?")
        postgresql.stop()
        postgresql.start()
        assert person.say("what else?")["number"] == 2
