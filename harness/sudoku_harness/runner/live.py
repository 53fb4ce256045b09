"""Pack a live function, class or object, so that a worker can unpack it."""

import linecache
import sys
from io import BytesIO
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle

from sudoku_harness.errors import InputError
from sudoku_harness.worker.error_location import code_with_source, is_library
from sudoku_harness.worker.spec import SolverSpec
from sudoku_solvers import Traits


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """A crash cannot show its line without the code's file name, which cloudpickle erases.
        A notebook's cell is in no file, so its lines go along too."""
        if not (isinstance(thing, CodeType) and (lines := linecache.getlines(thing.co_filename))):
            return super().reducer_override(thing)
        name, (make, fields) = thing.co_filename, self.dispatch_table[CodeType](thing)
        fields = tuple(name if field == "<dynamic-code>" else field for field in fields)
        if Path(name).is_file():
            return make, fields
        return code_with_source, (make, fields, lines)


def live_spec(solver: object) -> SolverSpec:
    name = getattr(solver, "__name__", type(solver).__name__)
    home = sys.modules.get(getattr(solver, "__module__", None) or "")
    if home is None and not callable(solver):
        raise InputError(f"a solver is a name, a path, an object or a function, not {solver!r:.40}")
    built_in = bool(home and home.__name__.startswith("sudoku_solvers."))
    # A test module, or a file on this machine alone, could not be imported where it is going.
    file = getattr(home, "__file__", None)
    by_value = file and not built_in and not is_library(file)
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(home)
        _Pickler(pickled := BytesIO()).dump(solver)
    except Exception as error:
        raise InputError(f"{name} cannot be sent to a worker ({error}); give its file") from None
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(home)
    path = tuple(str(Path(folder).absolute()) for folder in sys.path)
    return SolverSpec(
        name,
        "",
        "object",
        path,
        entry=name,
        built_in=built_in,
        follows_protocol=Traits.of(solver).keeps_strict_contract,
        pickled=pickled.getvalue(),
    )
