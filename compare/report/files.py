"""Writing a report's files, so that a reader sees each one whole or not at all."""

import contextlib
import os
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path

from ...run.journal import cannot_write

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
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for draft in drafts.values():
            with contextlib.suppress(OSError):
                draft.unlink()


def remove_stale_plots(folder: Path, current: Collection[str]) -> None:
    signature = SIGNATURE.encode()
    for path in (folder / PLOTS).glob("*.svg"):
        if f"{PLOTS}/{path.name}" not in current:
            with contextlib.suppress(OSError):
                if path.read_bytes().startswith(signature):
                    path.unlink()
