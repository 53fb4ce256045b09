"""Build a solution with the driver of its language, and give the command that runs it."""

import json
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from sudoku_harness.worker.spec import UnloadableError

_DRIVERS = Path(__file__).parent
_JAVA_IMPORTS = "util", "util.function", "util.stream", "util.concurrent", "io", "math"
_JAVA_PACKAGE = re.compile(r"^[ \t]*package\s+[\w.]+\s*;", re.M)
_JAVA_PUBLIC = re.compile(r"\bpublic(?=(\s+(final|abstract))*\s+class\b)")
_LINES_OF_COMPLAINT = 6


@dataclass(frozen=True)
class Language:
    name: str
    tools: tuple[str, ...]
    """The compiler or interpreter: the first of these that is on PATH."""
    build: Callable[[str, Path, Path], list[str]]
    """Given the tool, the solution and a folder to build in, it returns the command to run."""
    as_program: str
    """What to do with an ordinary program, whose file is `{file}`."""


def build(solution: Path, builds: Path) -> tuple[list[str], str]:
    """The command that runs it, and the version of its compiler.

    `builds` keeps each build, or the compiler's complaint, for the run's other workers.
    """
    from filelock import FileLock  # Slow to import.

    language = LANGUAGES[solution.suffix.lower()]
    if "solveSudoku" not in _text(solution):
        advice = language.as_program.format(file=solution.name)
        raise UnloadableError(f"it has no solveSudoku; if it is a program, {advice}")
    if not (tool := next(filter(None, map(shutil.which, language.tools)), None)):
        wanted = " or ".join(language.tools)
        raise UnloadableError(f"{language.name} needs {wanted}, which is not on PATH; install it")
    folder = builds / sha256(repr((tool, solution.name, _text(solution))).encode()).hexdigest()
    builds.mkdir(0o700, exist_ok=True)
    folder.mkdir(exist_ok=True)
    with FileLock(folder / "lock"):
        if not (record := folder / "built.json").exists():
            try:
                command = language.build(tool, solution, folder)
                record.write_text(json.dumps({"command": command, "version": _version(tool)}))
            except UnloadableError as error:
                record.write_text(json.dumps({"complaint": str(error)}))
        built = json.loads(record.read_text())
    if "complaint" in built:
        raise UnloadableError(built["complaint"])
    return built["command"], built["version"]


def _version(tool: str) -> str:
    said = subprocess.run([tool, "--version"], capture_output=True, text=True, errors="replace")
    return " ".join([Path(tool).stem, *re.findall(r"\d+(?:\.\d+)+", said.stdout)[:1]])


def _build_java(javac: str, solution: Path, folder: Path) -> list[str]:
    """A public class would need a file of its name. Imports share line 1, so no line moves."""
    source, name = _JAVA_PUBLIC.sub("", _JAVA_PACKAGE.sub("", _text(solution))), "Solution.java"
    imports = "".join(f"import java.{package}.*; " for package in _JAVA_IMPORTS)
    (folder / name).write_text(imports + source)
    driver = str(_DRIVERS / "SudokuHarnessDriver.java")
    options = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-proc:none"]
    _compile([javac, *options, "-d", ".", "-cp", ".", name, driver], folder, name, solution)
    java = shutil.which("java", path=Path(javac).resolve().parent) or "java"
    classes = sorted(path.stem for path in folder.glob("*.class"))
    options = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-OmitStackTraceInFastThrow", "-Xss16m"]
    return [java, *options, "-cp", str(folder), "SudokuHarnessDriver", *classes]


def _build_cpp(compiler: str, solution: Path, folder: Path) -> list[str]:
    (folder / "solution.cpp").write_text(_text(solution))
    options = ["-std=c++20", "-O2", "-w", "-I.", "-idirafter", str(_DRIVERS / "include")]
    command = [compiler, *options, str(_DRIVERS / "driver.cpp"), "-o", "driver.exe"]
    _compile(command, folder, "solution.cpp", solution)
    return [str(folder / "driver.exe")]


def _build_javascript(node: str, solution: Path, folder: Path) -> list[str]:
    (folder / "solution.js").write_text(_text(solution))
    return [node, str(_DRIVERS / "driver.cjs"), str(folder / "solution.js")]


def _text(solution: Path) -> str:
    return solution.read_text("utf-8-sig", "replace")


def _compile(command: list[str], folder: Path, copy: str, solution: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        text = re.sub(rf"(\./)?{re.escape(copy)}", lambda _: solution.name, done.stderr)
        lines = text.replace(str(_DRIVERS), "").splitlines()
        errors = [line for line in lines if re.search(r"\berror: ", line)] or lines
        complaint = "\n".join(line[:300] for line in errors[:_LINES_OF_COMPLAINT])
        raise UnloadableError(f"it does not compile: {complaint}")


LANGUAGES = {
    ".java": Language("Java", ("javac",), _build_java, "run it as 'cmd:java {file}'"),
    ".cpp": Language(
        "C++",
        ("g++", "clang++"),
        _build_cpp,
        "build it with `c++ -O2 {file} -o solver`, and run it as 'cmd:./solver'",
    ),
    ".js": Language("JavaScript", ("node",), _build_javascript, "run it as 'cmd:node {file}'"),
}
