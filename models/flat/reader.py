"""Reads a `CpModel` into a `FlatModel`."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from google.protobuf import text_format
from ortools.sat.cp_model_pb2 import (
    BoolArgumentProto,
    ConstraintProto,
    CpModelProto,
    LinearConstraintProto,
)
from ortools.sat.python.cp_model import CpModel

from ...core.errors import InputError
from ...core.flat_model import Constraint, Domain, FlatModel, Linear, Objective, Predicate, Variable
from .arguments import Arguments, Numbers
from .pairs import as_pairs
from .predicates import KINDS
from .sums import as_sum


def bytes_of(cp: CpModel) -> bytes:
    """The model as bytes, from which an ordinary protobuf message can be made.

    `cp.proto` is many times slower to read, and merely looking at one of its fields can change it.
    OR-Tools gives its bytes only through a file. Where none can be written, its text will do.
    """
    with suppress(OSError), _scratch_file() as path:
        if cp.export_to_file(str(path)):
            return path.read_bytes()
    return text_format.Parse(str(cp.proto), CpModelProto()).SerializeToString()


def proto_of(cp: CpModel) -> CpModelProto:
    return CpModelProto.FromString(bytes_of(cp))


@contextmanager
def _scratch_file() -> Iterator[Path]:
    """Linux has files in memory. One on disk takes as long as a small solve."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        with open(os.memfd_create("model"), "rb") as file:
            yield Path(f"/proc/self/fd/{file.fileno()}")
    else:
        with TemporaryDirectory(prefix="twofold-") as folder:
            yield Path(folder, "model.pb")


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """The collector would take two thirds of the time for a large model, and find nothing."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_garbage_collection()
def flatten(model: CpModel | CpModelProto, *, for_search: bool = False) -> FlatModel:
    """The model must be valid. A search gets an all-different as its pairs, and sums as sums."""
    proto = proto_of(model) if isinstance(model, CpModel) else model
    variables = [Variable(each.name, Domain(each.domain[:])) for each in proto.variables]
    constraints = constraints_at(range(len(proto.constraints)), proto, for_search)
    return FlatModel(variables, constraints, _objective(proto))


@_no_garbage_collection()
def constraints_at(
    positions: Iterable[int], proto: CpModelProto, for_search: bool = False
) -> list[Constraint]:
    """The constraints at these positions, and those that have no position."""
    return [
        _constraint(kind, position, part, proto, for_search)
        for position, whole in _statements(positions, proto)
        for part in (as_pairs(whole) if for_search else [whole])
        if (kind := part.WhichOneof("constraint"))
    ]


def scope_at(position: int, proto: CpModelProto) -> Sequence[int]:
    """The variables of one constraint."""
    message = proto.constraints[position]
    kind = message.WhichOneof("constraint")
    return _constraint(kind, position, message, proto).scope if kind else ()


def objective_of(cp: CpModel) -> Objective | None:
    return _objective(proto_of(cp)) if cp.has_objective() else None


def _statements(
    positions: Iterable[int], proto: CpModelProto
) -> Iterator[tuple[int | None, ConstraintProto]]:
    """The model's constraints, and the other parts of it that rule out solutions."""
    yield from ((position, proto.constraints[position]) for position in positions)
    for literal in proto.assumptions:
        yield (
            None,
            ConstraintProto(name="assumption", bool_and=BoolArgumentProto(literals=[literal])),
        )
    if (objective := proto.objective).domain:
        allowed = LinearConstraintProto(
            vars=objective.vars, coeffs=objective.coeffs, domain=objective.domain
        )
        yield None, ConstraintProto(name="the objective's domain", linear=allowed)


def _constraint(
    kind: str, position: int | None, message: Any, proto: CpModelProto, for_search: bool = False
) -> Constraint:
    if kind not in KINDS:
        raise InputError(f"constraint {position} of the model is of the unknown kind {kind}")
    read = Arguments(proto.constraints)
    holds = KINDS[kind](getattr(message, kind), read)
    if literals := message.enforcement_literal:
        holds = _only_if(read.literals(literals), len(literals), holds)
    scope, linear = tuple(sorted(set(read.scope))), _linear(message) if for_search else None
    return Constraint(kind, position, message.name, scope, holds, linear)


def _linear(message: Any) -> Linear | None:
    if (total := as_sum(message)) is None:
        return None
    conditions = {(max(each, ~each), int(each >= 0)) for each in message.enforcement_literal}
    return Linear(total.coefficients, Domain(total.allowed), list(conditions))


def _only_if(conditions: Numbers, size: int, holds: Predicate) -> Predicate:
    return lambda values: (sum(conditions(values)) < size) | holds(values)


def _objective(proto: CpModelProto) -> Objective | None:
    if proto.HasField("floating_point_objective"):
        written = proto.floating_point_objective
        scale, maximise = 1, written.maximize
    elif proto.HasField("objective"):
        written = proto.objective  # A maximum is stored negated, with a negative scale.
        scale = _exact(written.scaling_factor or 1.0)
        maximise = scale < 0
    else:
        return None
    terms = [
        (variable, scale * times) if variable >= 0 else (~variable, -scale * times)
        for variable, times in zip(written.vars, written.coeffs, strict=True)
    ]
    return Objective(terms, scale * _exact(written.offset), maximise)


def _exact(number: float) -> float:
    """A whole number becomes an int, so that sums with it are not rounded."""
    return int(number) if number.is_integer() else number
