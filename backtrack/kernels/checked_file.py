"""Cache files that are never half written, and are ignored when they are damaged or out of date.

A file holds a checksum and then the content. The checksum also covers a `recipe`: whatever the
content was made from.
"""

import hashlib
import os
from pathlib import Path

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def users_cache_folder() -> Path:
    """Raises RuntimeError for a user with no home folder."""
    import platformdirs

    usual = platformdirs.user_cache_dir("twofold", appauthor=False, opinion=False)
    return Path(os.environ.get("TWOFOLD_CACHE") or usual).expanduser()


def read(path: Path, recipe: bytes) -> bytearray | None:
    """The content, or None if the file is missing, damaged or made from another recipe."""
    try:
        with path.open("rb") as file:
            checksum = file.read(_CHECKSUM_BYTES)
            content = bytearray(file.read())
    except OSError:
        return None
    return content if checksum == _checksum(recipe, content) else None


def write(path: Path, recipe: bytes, content: bytes) -> None:
    """The file is renamed into place, so several processes may write it at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.urandom(16).hex()}")
    try:
        draft.write_bytes(_checksum(recipe, content) + content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _checksum(recipe: bytes, content: bytes | bytearray) -> bytes:
    checksum = hashlib.sha256(recipe)
    checksum.update(content)
    return checksum.digest()
