"""Describe the machine that the timings come from."""

import platform
import re
import subprocess
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import psutil

from sudoku_harness.comparing.schema import Machine


@cache
def this_machine() -> Machine:
    return Machine(
        host=platform.node(),
        cpu=_processor() or platform.machine(),
        cores=psutil.cpu_count(logical=False) or psutil.cpu_count() or 1,
        system=f"{platform.system()} {platform.release()}",
        python=f"{platform.python_implementation()} {platform.python_version()}",
        harness=version("sudoku-harness"),
    )


def load() -> float | None:
    """The load average for each logical CPU. Windows has none if its counters are off."""
    try:
        return round(psutil.getloadavg()[0] / (psutil.cpu_count() or 1), 2)
    except (OSError, RuntimeError):
        return None


def _processor() -> str:
    """`platform.processor()` names the model on Windows alone."""
    if sys.platform == "linux":
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        return model[1] if model else ""
    if sys.platform == "darwin":
        command = ["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.run(command, capture_output=True, text=True).stdout.strip()
    return platform.processor()
