import pytest

from tests.comparing.synthetic import write_run


@pytest.fixture
def run(tmp_path):
    """Write a run with these sets, in a folder of the given name."""

    def make(name="run", **sets):
        return write_run(tmp_path / name, sets)

    return make
