"""Runs the two solvers on many problems at a time, and pins a failure on its problem."""

import os
import re
import select
import signal
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import astuple, dataclass
from typing import Literal

from .problem import Problem, input_text
from .solution import CLOSING, NUMBERED, TWIN, WORD

MAX_OUTPUT = 400_000  # bytes for one problem
MAB_PATIENCE = 10  # times Popeye's limit, so that a busy machine is not taken for a hang
MAB_UNSUPPORTED = 3
POPEYE_REMARKS = re.compile(r"^Popeye .*|.*optimisation deactivated.*| cannot decide if this .*")
PROSE = re.compile(r"[A-Za-z]{3,} [a-z]{2,} [a-z]{2,}.*")


@dataclass(frozen=True)
class Answer:
    status: Literal["finished", "refused", "timeout", "crash"]
    output: str = ""
    message: str = ""


@dataclass(frozen=True)
class _Run:
    outputs: list[str]  # one for each problem that got its closing line
    rest: str
    errors: str
    status: int | None  # None if it was stopped


def _run(command: list[str], problems: Sequence[Problem], limit: float, merge: bool) -> _Run:
    """Stops the program when one problem takes `limit` seconds or prints too much."""
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stderr:
        stdin.write(input_text(problems).encode())
        stdin.seek(0)
        with subprocess.Popen(
            command,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merge else stderr,
            start_new_session=True,
        ) as child:
            assert child.stdout
            try:
                outputs, rest, ended = _read(child.stdout.fileno(), limit)
                status = None
                with suppress(subprocess.TimeoutExpired):
                    status = child.wait(limit) if ended else None
            finally:
                if child.returncode is None:
                    os.killpg(child.pid, signal.SIGKILL)
        stderr.seek(0)
        return _Run(outputs, rest, stderr.read().decode(errors="replace").strip(), status)


def _read(pipe: int, limit: float) -> tuple[list[str], str, bool]:
    outputs: list[str] = []
    rest = ""
    deadline = time.monotonic() + limit
    while len(rest) < MAX_OUTPUT and (left := deadline - time.monotonic()) > 0:
        if not select.select([pipe], [], [], left)[0]:
            break
        data = os.read(pipe, 1 << 16)
        if not data:
            return outputs, rest, True
        start = rest.rfind("\n") + 1
        rest += data.decode(errors="replace")
        while last := CLOSING.search(rest, start):
            outputs.append(rest[: last.end()])
            rest, start = rest[last.end() :], 0
            deadline = time.monotonic() + limit
        time.sleep(0.002)  # Popeye writes word by word: let the pipe fill
    return outputs, rest, False


@dataclass(frozen=True)
class Popeye:
    path: str
    limit: float
    arguments: Sequence[str] = ("-maxmem", "8M")
    cache: str = ""

    def solve(self, problems: Sequence[Problem]) -> list[Answer]:
        if not self.cache:
            return self.afresh(problems)
        with closing(sqlite3.connect(self.cache, timeout=60)) as store:
            store.execute("PRAGMA synchronous = OFF")
            store.execute("CREATE TABLE IF NOT EXISTS answers (input PRIMARY KEY, s, o, m)")
            query = "SELECT s, o, m FROM answers WHERE input = ?"
            rows = {p: store.execute(query, [p.text()]).fetchone() for p in problems}
            new = [problem for problem, row in rows.items() if not row]
            rows.update(zip(new, map(astuple, self.afresh(new)), strict=True))
            with store:
                insert = "REPLACE INTO answers VALUES (?, ?, ?, ?)"
                store.executemany(insert, [(p.text(), *rows[p]) for p in new])
        return [Answer(*rows[problem]) for problem in problems]

    def afresh(self, problems: Sequence[Problem]) -> list[Answer]:
        answers: list[Answer] = []
        while left := problems[len(answers) :]:
            run = _run([self.path, *self.arguments], left, self.limit, merge=True)
            answers += map(self._answer, run.outputs[: len(left)])
            if len(run.outputs) < len(left):
                answers.append(Answer("timeout" if run.status is None else "crash", run.rest))
        return answers

    @staticmethod
    def _answer(output: str) -> Answer:
        """Popeye complains, then goes on and exits 0: any prose counts as a refusal."""
        for line in POPEYE_REMARKS.sub("", CLOSING.sub("", output)).splitlines():
            # A complaint may land at the end of a line of moves.
            expected = NUMBERED.match(line) or TWIN.match(line) or WORD.fullmatch(line)
            if prose := PROSE.search(line) if expected else re.search(r"\S.*", line):
                return Answer("refused", output, prose[0])
        return Answer("finished", output)


@dataclass(frozen=True)
class Mab:
    path: str
    limit: float

    def solve(self, problems: Sequence[Problem]) -> list[Answer]:
        if not problems:
            return []
        command = [self.path, "solve", "--threads", "1"]
        run = _run(command, problems, self.limit * MAB_PATIENCE, merge=False)
        if run.status == 0 and len(run.outputs) == len(problems):
            return [Answer("finished", output) for output in run.outputs]
        if len(problems) > 1:
            # The exit status speaks for the whole file, so close in on the problem.
            step = 1 if run.status is None else max(1, len(problems) // 4)
            parts = [problems[i : i + step] for i in range(0, len(problems), step)]
            return [answer for part in parts for answer in self.solve(part)]
        output = "".join(run.outputs) + run.rest
        if run.status is None:
            return [Answer("timeout", output[:2000], "too much time or output")]
        if run.status == MAB_UNSUPPORTED:
            return [Answer("refused", output, run.errors)]
        return [Answer("crash", output, f"exit status {run.status}\n{run.errors}")]
