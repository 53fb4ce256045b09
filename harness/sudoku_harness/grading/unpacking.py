"""List the files of a folder or a zip, and copy one student's into a folder of their own."""

import io
import os
import re
import shutil
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from sudoku_harness.errors import InputError

MOST_MB, MOST_FILES, MOST_NESTED_ZIPS = 100, 2_000, 3
"""For each student."""
_MOST_FOLDERS = 50

READ_ERRORS = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error)
_CLUTTER = re.compile(r"\.(?!\.$).*|__MACOSX|__pycache__|node_modules|site-packages|Thumbs\.db")


@dataclass(frozen=True)
class Upload:
    """A file or folder that has not been read yet."""

    parts: tuple[str, ...]
    size: int = 0
    open: Callable[[], IO[bytes]] | None = None
    """None for a folder."""

    @property
    def is_folder(self) -> bool:
        return self.open is None


def list_uploads(source: Path, skipped: list[Path], stack: ExitStack) -> list[Upload]:
    """All in a folder or zip. They can be opened until the stack is closed."""
    if not source.exists():
        raise InputError(f"{source}: no such file or folder")
    if source.is_dir():
        return folder_uploads(source.resolve(), {each.resolve() for each in skipped})
    try:
        return [*zip_uploads(stack.enter_context(open_zip(source)))]
    except READ_ERRORS as error:
        raise InputError(f"{source}: submissions are a folder or a zip ({error})") from None


def folder_uploads(folder: Path, skipped: set[Path], above: tuple[str, ...] = ()) -> list[Upload]:
    """A link is followed only at the top, where it is the instructor's own."""
    found = []
    for path in sorted(folder.iterdir()):
        parts = (*above, unicodedata.normalize("NFC", path.name))
        if _CLUTTER.fullmatch(path.name) or path in skipped or _is_environment(path):
            continue
        try:
            if path.is_symlink() and above:
                raise OSError("it is a link")
            if path.is_dir():
                found += [Upload(parts), *folder_uploads(path, skipped, parts)]
            elif path.is_file():
                found.append(Upload(parts, path.stat().st_size, partial(io.FileIO, path)))
        except OSError as error:
            found.append(Upload(parts, 0, partial(_raise, error)))
    return found


def _is_environment(path: Path) -> bool:
    return os.path.lexists(path / "pyvenv.cfg")


def open_zip(file: Path | IO[bytes]) -> ZipFile:
    """Many programs write names in UTF-8 without setting the flag that says so."""
    try:
        return ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(file)


def zip_uploads(archive: ZipFile) -> Iterator[Upload]:
    for member in archive.infolist():
        name = unicodedata.normalize("NFC", member.filename).replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if any(map(_CLUTTER.fullmatch, parts)):  # Its folder may be all that shows of a student.
            if folder := tuple(takewhile(lambda part: not _CLUTTER.fullmatch(part), parts)):
                yield Upload(folder)
        elif parts:
            opener = None if name.endswith("/") else partial(_open_member, archive, member)
            yield Upload(parts, member.file_size, opener)


def _open_member(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise OSError("it needs a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # `zipfile` unpacks the other kinds with no bound on memory.
        raise OSError("it is not compressed in the usual way, with deflate")
    return archive.open(member)


def _raise(error: OSError) -> IO[bytes]:
    raise error


class StudentFolder:
    """Whatever cannot be put in it is left out, with a note, and the rest is still graded."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notes: list[str] = []
        self._bytes_left, self._files_left = MOST_MB << 20, MOST_FILES

    def add(self, uploads: Iterable[Upload], depth: int = 0) -> None:
        """The smallest come first, so that a video does not take the room of the code."""
        files = [each for each in uploads if not each.is_folder and "venv" not in each.parts]
        for upload in sorted(files, key=lambda each: (_is_zip(each), each.size)):
            if self._files_left <= 0:
                self.notes.append(f"All but {MOST_FILES:,} files were left out.")
                return
            self._files_left -= 1
            try:
                self._add_file(upload, depth)
            except READ_ERRORS as error:
                reason = getattr(error, "strerror", None) or str(error) or "it is cut short"
                name = "/".join(upload.parts) or "The folder"
                self.notes.append(f"{name} was left out: {reason[0].lower()}{reason[1:]}.")

    def _add_file(self, upload: Upload, depth: int) -> None:
        assert upload.open is not None
        target = self.path.joinpath(*upload.parts)
        if ".." in upload.parts or not target.is_relative_to(self.path):  # As with C: on Windows.
            raise OSError("its path leads out of the folder")
        if len(upload.parts) > _MOST_FOLDERS:
            raise OSError(f"it is more than {_MOST_FOLDERS} folders deep")
        if upload.size > self._bytes_left:
            raise OSError(f"a submission may unpack to {MOST_MB} MB at most")
        self._bytes_left -= upload.size
        with upload.open() as source:
            if _is_zip(upload):
                self._add_zip(upload, io.BytesIO(source.read()), depth + 1)
                return
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as copy:
                try:
                    shutil.copyfileobj(source, copy)
                except READ_ERRORS:
                    copy.close()
                    target.unlink()
                    raise
            target.chmod(0o700)  # It may be the program of a `command`.

    def _add_zip(self, upload: Upload, content: IO[bytes], depth: int) -> None:
        """Unpack it where it lies or, if that would replace a file, in a folder of its name."""
        if depth > MOST_NESTED_ZIPS:
            raise OSError(f"zips are unpacked only {MOST_NESTED_ZIPS} deep")
        with open_zip(content) as archive:
            members, home = [*zip_uploads(archive)], upload.parts[:-1]
            paths = (self.path.joinpath(*home, *each.parts) for each in members)
            if any(map(os.path.isfile, paths)):
                home += (Path(upload.parts[-1]).stem,)
            self.add((replace(each, parts=home + each.parts) for each in members), depth)


def _is_zip(upload: Upload) -> bool:
    return "/".join(upload.parts).lower().endswith(".zip")
