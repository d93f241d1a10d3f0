"""The size of an instance, for a problem that does not define `instance_size`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from ..core.problem import Family
from .forms import Held, value_of

Path = tuple[Any, ...]  # The indices, keys and field names that lead to a part of an instance.


@dataclass
class InferredSize:
    """A number is its own size. Otherwise the size is the number or length, in the instance or in
    a part of it, that equals the size which was asked for in each of a few random instances.

    If there is none, a drawn instance has the size that it was drawn at, and any other has 0.
    """

    family: Family[Any, Any] | None

    def __call__(self, instance: Any) -> int:
        value = value_of(instance)
        path = () if isinstance(value, int) else self._path
        if path is not None and (size := dict(_measures(value)).get(path)) is not None:
            return size
        return instance.drawn_size if isinstance(instance, Held) else 0

    @cached_property
    def _path(self) -> Path | None:
        if self.family is None:
            return None
        random, paths = Random(0), None
        for size in [*self.family.sizes[:6]] * 4:
            measures = _measures(value_of(self.family.random(random, size)))
            matching = [path for path, measure in measures if measure == size]
            paths = matching if paths is None else [path for path in paths if path in matching]
        return paths[0] if paths else None


def _measures(value: Any, path: Path = ()) -> Iterator[tuple[Path, int]]:
    """The number or length of a value, of its first few parts, and of theirs."""
    if isinstance(value, int):
        yield path, value
    elif hasattr(value, "__len__") and getattr(value, "ndim", 1):
        yield path, len(value)
    if isinstance(value, list | tuple):
        parts = enumerate(value)
    elif isinstance(value, Mapping):
        parts = value.items()
    else:
        slots = getattr(value, "__slots__", ())
        parts = getattr(
            value, "__dict__", {name: getattr(value, name, 0) for name in slots}
        ).items()
    for key, part in islice(parts, 12 if len(path) < 2 else 0):
        yield from _measures(part, (*path, key))
