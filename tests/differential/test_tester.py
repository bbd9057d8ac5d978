"""The tester's own tests. They need neither solver: a small script stands in for both."""

import contextlib
import io
import sys
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path
from random import Random

from .__main__ import main
from .faults import Fault, load_faults
from .features import FEATURES
from .generate import generate
from .judge import Judge, Outcome
from .problem import Clause, Problem, Unit
from .programs import Mab, Popeye
from .shrink import shrink
from .solution import differences, is_solved

STAND_IN = """
import os, sys, time
status = 0
for index, text in enumerate(sys.stdin.read().split("NextProblem")):
    move = "Ka1-a2"
    {quirk}
    print(f"\\n   1.{{move}} !\\n\\nsolution finished. Time = 0 s", flush=True)
sys.exit(status)
"""
UNITS = (Unit("white", "K", "a1"), Unit("black", "K", "h8"), Unit("white", "G", "c3"))
PLAIN = Problem(UNITS, "Help", "h@2", "Mate", "#")
CIRCE = replace(PLAIN, clauses=(Clause("condition", "Circe", "Circe"),))
TREE = """
   1.Ra1-a2 ? threat:
          2.Ra2-h2 #
    but
      1...Kh8-g8 !

   1.Ra1*b1[+bSg8] ! zugzwang.
      1...Kh8-h7
          2.Rb1-h1 #
      1...Sg8-f6
          2.Rb1-b8 #
"""


class Solutions(unittest.TestCase):
    def test_order_and_spacing_do_not_count(self) -> None:
        lines = ["  1.a7-a6 b2-b3\n", "  1...b2-b4   2.a7-a5 b4*a5 x\n"]
        other = "".join(reversed(lines)).replace("   2.", " 2.")
        self.assertEqual(differences(PLAIN, "".join(lines), other), [])

    def test_every_part_of_a_tree_counts(self) -> None:
        swapped = TREE.replace("-h1", "@").replace("-b8", "-h1").replace("@", "-b8")
        edits = [("[+bSg8]", ""), ("    but\n", ""), (" zugzwang.", ""), ("h2 #", "h2 +")]
        for other in [swapped, TREE + TREE, "", *(TREE.replace(*edit) for edit in edits)]:
            self.assertTrue(differences(PLAIN, TREE, other), other)

    def test_twins_are_kept_apart(self) -> None:
        self.assertTrue(differences(PLAIN, f"a)\n{TREE}b)\n", f"a)\nb)\n{TREE}"))

    def test_a_try_is_no_solution(self) -> None:
        self.assertTrue(is_solved(PLAIN, TREE))
        self.assertFalse(is_solved(PLAIN, TREE.split("\n\n")[0]))


class Generation(unittest.TestCase):
    def test_each_feature_appears_in_its_problems(self) -> None:
        for name in FEATURES.keys() - {"Orthodox"}:
            problem = generate(Random(1), [name], list(FEATURES))
            assert problem, name
            self.assertIn(name, problem.features())
            self.assertNotIn("{", problem.text())
            self.assertEqual(problem, generate(Random(1), [name], list(FEATURES)))

    def test_modifiers_share_their_condition(self) -> None:
        problem = generate(Random(1), ["CirceMirror", "CirceClone"], ["Help", "Mate"])
        assert problem
        self.assertIn("condition Circe Mirror Clone", problem.text())

    def test_two_goals_make_no_problem(self) -> None:
        self.assertIsNone(generate(Random(1), ["Mate", "Check"], list(FEATURES)))


class Judging(unittest.TestCase):
    def program(self, quirk: str = "") -> str:
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "solver")
        path.write_text(f"#!{sys.executable} -S\n" + STAND_IN.format(quirk=quirk))
        path.chmod(0o755)
        return str(path)

    def judge(self, popeye: str = "", mab: str = "", *faults: Fault) -> Judge:
        return Judge(Popeye(self.program(popeye), 60), Mab(self.program(mab), 60), faults)

    def test_a_failure_costs_only_its_own_problem(self) -> None:
        cases = [
            (Popeye, "os._exit(1)", "crash"),
            (Popeye, "print('x' * 10**6, flush=True); time.sleep(600)", "timeout"),
            (Popeye, "print('problem ignored', file=sys.stderr)", "refused"),
            (Popeye, "print('  1.a2-a3both sides need a king')", "refused"),
            (Mab, "status = 3; continue", "refused"),
            (Mab, "os._exit(101)", "crash"),
        ]
        for solver, quirk, status in cases:
            answers = solver(self.program(f"if 'Circe' in text: {quirk}"), 60).solve(
                [PLAIN, CIRCE, PLAIN]
            )
            self.assertEqual([a.status for a in answers], ["finished", status, "finished"], quirk)

    def test_a_silent_program_is_stopped(self) -> None:
        (answer,) = Popeye(self.program("time.sleep(600)"), 0.1).solve([PLAIN])
        self.assertEqual(answer.status, "timeout")

    def test_shrinking_keeps_only_the_cause(self) -> None:
        judge = self.judge(mab="if 'Circe' in text and 'Gc3' in text: move = 'Ka1-b1'")
        start = replace(CIRCE, clauses=(Clause("condition", "Madrasi", "Madrasi"), *CIRCE.clauses))
        problem = shrink(judge.alone(start), judge.alone).problem
        self.assertEqual(problem.label(), "Circe + Grasshopper")
        self.assertEqual((problem.units, problem.form), (UNITS[2:], "@1"))

    def test_state_that_leaks_between_problems_is_reported(self) -> None:
        judge = self.judge(mab="if index: move = 'Ka1-b1'")
        popeye, mab = judge.popeye.solve([PLAIN] * 2), judge.mab.solve([PLAIN] * 2)
        self.assertIs(judge.in_batch(PLAIN, popeye[1], mab[1]).outcome, Outcome.UNEXPLAINED)

    def test_the_hash_table_is_blamed_only_if_it_is_the_cause(self) -> None:
        hashed = "if '0' not in sys.argv: move = 'Ka1-b1'"
        for mab, outcome in (("", Outcome.EXPLAINED), ("move = 'Ka1-b2'", Outcome.UNEXPLAINED)):
            self.assertIs(self.judge(hashed, mab, *load_faults()).alone(PLAIN).outcome, outcome)

    def test_a_rule_must_cover_every_differing_line(self) -> None:
        fault = Fault("name", "reason", features=["Circe"], lines="^missing")
        self.assertTrue(fault.covers(CIRCE, ["missing: 1.a2-a3"]))
        self.assertFalse(fault.covers(CIRCE, ["missing: 1.a2-a3", "extra: 1.a2-a4"]))
        self.assertFalse(fault.covers(PLAIN, ["missing: 1.a2-a3"]))

    def test_only_problems_that_a_feature_decides_count_for_it(self) -> None:
        for word, status in (("Circe Mirror", 0), ("Circe", 1)):
            solver = self.program(f"if '{word}' in text: move = 'Ka1-b1'")
            flags = "--each 2 --features CirceMirror".split()
            with contextlib.redirect_stdout(io.StringIO()):
                self.assertEqual(main(["--mab", solver, "--popeye", solver, *flags]), status)

    def test_cached_answers_are_not_asked_for_again(self) -> None:
        cache = str(Path(self.enterContext(tempfile.TemporaryDirectory()), "answers"))
        first = Popeye(self.program(), 60, cache=cache).solve([PLAIN])
        again = Popeye(self.program("os._exit(1)"), 60, cache=cache).solve([PLAIN, CIRCE])
        self.assertEqual((again[:1], again[1].status), (first, "crash"))

    def test_exit_status(self) -> None:
        cases = [
            ("", 0, "5 agreed"),
            ("move = 'Ka1-b1'", 1, "5 unexplained"),
            ("status = 3", 1, "too few problems"),
        ]
        for quirk, status, summary in cases:
            programs = ["--mab", self.program(quirk), "--popeye", self.program()]
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                self.assertEqual(main([*programs, *"--count 5 --shrink 0".split()]), status)
            self.assertIn(summary, printed.getvalue())
