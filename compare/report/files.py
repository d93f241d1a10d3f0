"""Writing a report's files, so that a reader sees each one whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Mapping
from pathlib import Path

from ..journal import cannot_write

PLOTS = "plots"
SIGNATURE = "<!-- drawn by twofold -->\n"  # Opens each plot: no other file is ever deleted.


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    """All are written aside before any is moved into place, so a full disk changes nothing."""
    drafts: dict[Path, Path] = {}
    path = folder
    try:
        for name, text in files.items():
            path = folder / name
            path.parent.mkdir(exist_ok=True)
            drafts[path] = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
            drafts[path].write_bytes(text.encode(errors="backslashreplace"))
        for path, draft in drafts.items():
            os.replace(draft, path)
        for path in (folder / PLOTS).glob("*.svg"):
            if path not in drafts and _is_signed(path):
                path.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def _is_signed(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE.encode()
    return False
