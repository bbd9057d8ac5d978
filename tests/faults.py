#!/usr/bin/env python3
"""Injects faults into every command that writes, and counts them. Usage: tests/faults.py MAB

It needs Linux and strace, and root to mount a small disk and to run Mab as another user.
"""

import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "crates/mab/tests/data"
OLD = b"old\n"
NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups"
ENDGAME = "endgame KPvK --variant small.toml --verify"
MATCH = "match --games 6 --nodes 20 --moves 30 --opening-plies 0"
TUNE = "tune --variant small.toml --games 4 --nodes 50"


@dataclass(frozen=True)
class Case:
    """A command, and the file or folder that it writes in `out`."""

    words: str
    target: str = ""
    typed: str = ""


SAVERS = [
    Case("solve a.inp --checkpoint out/saved", "saved"),
    Case("solve a.inp --shard 1/2 --checkpoint out/saved", "saved"),
    Case(f"{ENDGAME} --dir out/tables", "tables"),
    Case(ENDGAME, "cache"),
    Case(f"{MATCH} --pgn out/match.pgn", "match.pgn"),
    Case("play game.pgn", "game.pgn", "save out/game.pgn\n"),
    Case(f"{TUNE} -o out/weights.toml", "weights.toml"),
    Case("diagram a.inp --problem 1 --solution -o out/a.svg", "a.svg"),
    Case("diagram -o out/a.png", "a.png"),
    Case("manual out/man", "man"),
]
WITH_JSON = [
    "solve a.inp",
    "merge shard",
    "construct --goal check",
    "perft 2 --divide",
    "moves",
    "replay game.pgn",
    "diagram --format svg",
    ENDGAME,
    "analyse --depth 2",
    "analyse game.pgn --depth 1",
    MATCH,
    f"{TUNE} -o out/weights.toml",
    "list pieces",
    "list variants pandemic",
    "list variants designs.ini",
    "completions bash",
    "manual out/man",
]
PRINTERS = [
    *(Case(words + flag) for words in WITH_JSON for flag in ("", " --json")),
    *map(
        Case, ["solve a.inp --shard 1/2", "replay game.pgn --pgn", "diagram --format png", "--help"]
    ),
    Case("play", typed="moves\n"),
    Case("", typed="uci\nisready\n"),
    Case("", typed="xboard\nprotover 2\n"),
]


@dataclass(frozen=True)
class Run:
    status: int
    stdout: bytes
    stderr: bytes


def timeless(text: bytes) -> bytes:
    return re.sub(rb"\d+\.\d+", b"", text)


class Bench:
    """A working folder, with the count of faults and of failures."""

    def __init__(self, mab: Path, root: Path) -> None:
        self.root, self.out = root, root / "out"
        self.faults: Counter[str] = Counter()
        self.failures = 0
        root.chmod(0o755)
        self.out.mkdir()
        shutil.copy(mab, root / "mab")
        shutil.copy(DATA / "tables-1/small.toml", root)
        shutil.copy(DATA / "../../../../examples/designs.ini", root)
        problem = "pieces white Kd3 Rc3 black Ka2 stipulation #2\n"
        (root / "a.inp").write_text(f"{problem}NextProblem\n{problem}")
        (root / "game.pgn").write_text("1. e4 e5 2. Nf3 Nc6 *\n")
        (root / "shard").write_bytes(self.run(Case("solve a.inp --shard 1/1")).stdout)

    def start(
        self, case: Case, prefix: str = "", suffix: str = "", **pipes: int
    ) -> subprocess.Popen[bytes]:
        threads = "--threads 1" if case.words else ""
        typed = f"<<< {shlex.quote(case.typed)}"
        return subprocess.Popen(
            ["bash", "-c", f"exec {prefix} ./mab {case.words} {threads} {typed} {suffix}"],
            cwd=self.root,
            env={**os.environ, "XDG_CACHE_HOME": str(self.out / "cache")},
            stdout=pipes.get("stdout", subprocess.PIPE),
            stderr=pipes.get("stderr", subprocess.PIPE),
        )

    def finish(self, process: subprocess.Popen[bytes]) -> Run:
        try:
            stdout, stderr = process.communicate(timeout=120)
        finally:
            process.kill()
        return Run(process.returncode, stdout or b"", stderr or b"")

    def run(self, case: Case, prefix: str = "", suffix: str = "", **pipes: int) -> Run:
        return self.finish(self.start(case, prefix, suffix, **pipes))

    def judge(self, fault: str, case: Case, run: Run, is_right: bool) -> None:
        self.faults[fault] += 1
        if not is_right or b"panicked" in run.stderr:
            self.failures += 1
            print(
                f"FAILED: {fault}: mab {case.words}: exit {run.status}: {run.stderr[-200:]!r}",
                flush=True,
            )

    def reset(self, case: Case) -> None:
        for path in self.out.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        if "." in case.target:
            (self.out / case.target).write_bytes(OLD)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.out.rglob("[!.]*") if path.is_file()}


def break_streams(bench: Bench, case: Case) -> None:
    bench.reset(case)
    size = len(bench.run(case).stdout)
    reader, closed = os.pipe()
    os.close(reader)
    run = bench.run(case, stdout=closed)
    bench.judge("closed pipe", case, run, run.status == 4)
    run = bench.run(case, stdout=closed, stderr=closed)
    bench.judge("closed pipe", case, run, run.status == 4)
    os.close(closed)
    run = bench.run(case, suffix=">/dev/full")
    bench.judge("/dev/full", case, run, run.status == 1 and b"incomplete" in run.stderr)
    run = bench.run(case, suffix=">/dev/full 2>&1")
    bench.judge("/dev/full", case, run, run.status == 1)
    run = bench.run(case, f"prlimit --core=0 --fsize={size // 2}", ">out/stdout")
    bench.judge("limit on file size", case, run, run.status == 1 and b"cannot write" in run.stderr)


class Saver:
    """The faults of a command that writes files."""

    def __init__(self, bench: Bench, case: Case) -> None:
        self.bench, self.case = bench, case
        bench.reset(case)
        started = time.monotonic()
        self.expected = bench.run(case)
        self.seconds = time.monotonic() - started
        self.files = bench.files()
        assert self.expected.status == 0 and self.files, self.expected

    def is_final(self, path: Path, content: bytes) -> bool:
        if self.case.target == "saved":
            return content.count(b"\n") == 2
        if self.case.target == "match.pgn":
            return timeless(content) == timeless(self.files[path])
        return content == self.files.get(path)

    def is_whole(self, path: Path, content: bytes) -> bool:
        if content == OLD or self.is_final(path, content):
            return True
        if self.case.target == "match.pgn":
            return content.endswith((b"1-0\n\n", b"0-1\n\n", b"1/2\n\n")) and timeless(
                self.files[path]
            ).startswith(timeless(content))
        reading = Case("analyse --depth 1 --variant small.toml --weights out/weights.toml")
        return content.startswith(b"# incomplete") and self.bench.run(reading).status == 0

    def has_answer(self, run: Run) -> bool:
        # A shard keeps what took long to find, which differs from run to run.
        is_same = timeless(run.stdout) == timeless(self.expected.stdout)
        return run.status == 0 and (
            b'"complete":true' in run.stdout if "shard" in self.case.words else is_same
        )

    def is_done(self) -> bool:
        files = self.bench.files()
        return files.keys() == self.files.keys() and all(
            self.is_final(*file) for file in files.items()
        )

    def is_sound(self, run: Run, was_killed: bool = False) -> bool:
        """Whether every file is old or whole, and the run told the truth."""
        files = self.bench.files()
        if not all(self.is_whole(*file) for file in files.items()) or (
            "." in self.case.target and not files
        ):
            return False
        if was_killed and run.status == -signal.SIGKILL:
            return True
        if any(self.bench.out.rglob(".mab-*")):
            return False
        if run.status == 0:
            return self.has_answer(run) and (
                self.is_done() or b"warning: cannot keep" in run.stderr
            )
        return run.status == 1 and b"error: cannot" in run.stderr

    def judge(self, fault: str, run: Run, is_sound: bool) -> None:
        """After any fault, the same command must succeed with what was left."""
        again = self.bench.run(self.case)
        has_recovered = self.has_answer(again) and b"warning" not in again.stderr and self.is_done()
        self.bench.judge(fault, self.case, run, is_sound and has_recovered)
        self.bench.reset(self.case)

    def limit_size(self) -> None:
        self.bench.reset(self.case)
        largest = max(map(len, self.files.values()))
        for size in range(0, largest * 9 // 10, largest // 8):
            run = self.bench.run(self.case, f"prlimit --core=0 --fsize={size}")
            self.judge("limit on file size", run, self.is_sound(run))

    def fill_disk(self) -> None:
        for pages in range(3):
            with mounted(self.bench.out):
                self.bench.reset(self.case)
                filler, disk = self.bench.out / ".filler", os.statvfs(self.bench.out)
                filler.write_bytes(bytes((disk.f_bavail - pages) * disk.f_frsize))
                run = self.bench.run(self.case)
                filler.unlink()
                if b"No space" in run.stderr:
                    self.judge("full disk", run, self.is_sound(run))

    def forbid(self) -> None:
        for mode in (0o555, 0o000):
            self.bench.reset(self.case)
            self.bench.out.chmod(mode)
            run = self.bench.run(self.case, NOBODY)
            self.bench.out.chmod(0o755)
            self.judge("read-only or closed folder", run, self.is_sound(run))

    def interrupt_calls(self) -> None:
        """Fails, or kills the run at, the first call of a kind in any thread, then the next."""
        for call in ("write", "fsync", "rename", "mkdir", "flock"):
            for fault, effect in (
                ("kill -9 at a system call", "signal=KILL"),
                ("I/O error", "error=EIO"),
            ):
                for number in range(1, 13):
                    inject = f"-e trace=/^{call} -e inject=/^{call}:{effect}:when={number}"
                    run = self.bench.run(self.case, f"strace -f -o trace {inject}")
                    if not re.search("INJECTED|SIGKILL", (self.bench.root / "trace").read_text()):
                        self.bench.reset(self.case)
                        break
                    # The write that failed may be that of the message.
                    is_mute = re.search(
                        r"write\(2,.*INJECTED", (self.bench.root / "trace").read_text()
                    )
                    told = (
                        Run(run.status, run.stdout, b"error: cannot, warning: cannot keep")
                        if is_mute
                        else run
                    )
                    self.judge(fault, run, self.is_sound(told, was_killed=True))

    def kill(self) -> None:
        dice = random.Random(1)
        for _ in range(20):
            process = self.bench.start(self.case)
            time.sleep(dice.uniform(0, self.seconds))
            process.kill()
            run = self.bench.finish(process)
            if run.status != 0:
                self.judge("kill -9 at a random time", run, self.is_sound(run, was_killed=True))
            self.bench.reset(self.case)

    def share(self) -> None:
        for _ in range(10):
            runs = list(map(self.bench.finish, [self.bench.start(self.case) for _ in range(3)]))
            is_fair = all(
                self.has_answer(run) or b"another run is using it" in run.stderr for run in runs
            )
            self.judge("three runs at once", runs[0], is_fair and self.is_done())


@contextmanager
def mounted(folder: Path) -> Iterator[None]:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=512k", "mab-faults", folder], check=True)
    try:
        yield
    finally:
        subprocess.run(["umount", folder], check=True)


def main() -> int:
    if len(sys.argv) != 2 or os.geteuid() != 0:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as root:
        bench = Bench(Path(sys.argv[1]), Path(root))
        for case in PRINTERS:
            break_streams(bench, case)
        for case in SAVERS:
            saver = Saver(bench, case)
            saver.limit_size()
            saver.fill_disk()
            saver.forbid()
            saver.interrupt_calls()
            saver.kill()
            saver.share()
    for fault, count in bench.faults.items():
        print(f"{count:5} {fault}")
    print(f"{bench.faults.total():5} faults, {bench.failures} failed")
    return int(bench.failures > 0)


if __name__ == "__main__":
    sys.exit(main())
