import subprocess
from pathlib import Path

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from sudoku_harness import InputError, export
from sudoku_solvers.board import text_of
from tests.solvers.variants import random_puzzle, solutions
from tests.support import EXAMPLE, SOLUTION, program, run_cli


def models_of(path, size):
    """Each model of a DIMACS file as a grid, read as the file's comments say."""
    formula = CNF(from_file=str(path))
    assert f"p cnf {formula.nv} {len(formula.clauses)}\n" in path.read_text()
    with Solver(bootstrap_with=formula) as solver:
        for model in solver.enum_models():
            yield bytes((one - 1) % size + 1 for one in model if 0 < one <= size**3)


def test_a_formula_has_one_model_for_each_solution_under_any_rules_and_in_order():
    puzzles = [random_puzzle(seed) for seed in range(15)]
    records = [{"puzzle": text_of(clues), **record} for clues, record, _ in puzzles]
    paths = export(records, "dimacs", "out")
    assert paths == [Path(f"out/{number:04}.cnf") for number in range(1, 16)]
    for path, (clues, record, size) in zip(paths, puzzles):
        assert sorted(models_of(path, size)) == sorted(solutions(clues, record, size))


def test_clues_that_clash_make_a_formula_without_a_model():
    (path,) = export("1" * 16, "dimacs", "out")
    assert not list(models_of(path, 4))


def test_the_command_takes_rules_and_says_what_a_variable_means():
    run = run_cli("export", "." * 16, "--to", "dimacs", "--out", "a/b", "--rules", "diagonal")
    assert run.returncode == 0 and "1 puzzle" in run.stdout
    assert len(list(models_of(path := Path("a/b/0001.cnf"), 4))) == 48
    assert "c Variable cell * 4 + digit" in path.read_text()


def test_minizinc_solves_the_exported_model_and_data():
    export(EXAMPLE, "minizinc", "out")
    command = [program("minizinc"), "--solver", "gecode", "out/model.mzn", "out/0001.dzn"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "".join(filter(str.isdigit, printed)).endswith(SOLUTION)


def test_nothing_is_written_if_a_puzzle_cannot_be_read():
    Path("p.txt").write_text(f"{EXAMPLE}\n{EXAMPLE[:-1]}\n{EXAMPLE}\n")
    with pytest.raises(InputError, match=r"line 2.*nothing was exported"):
        export("p.txt", "dimacs", "out")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("to", "name"), [("dimacs", "0002.cnf"), ("minizinc", "0001.dzn"), ("minizinc", "model.mzn")]
)
def test_an_earlier_export_is_neither_replaced_nor_mixed_in(to, name):
    Path(name).write_text("mine")
    with pytest.raises(InputError, match=f"{name} is there already"):
        export(EXAMPLE, to, ".")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "mine")]


def test_an_unknown_format_is_refused():
    with pytest.raises(InputError, match="dimacs or minizinc, not 'smt'"):
        export(EXAMPLE, "smt", "out")
