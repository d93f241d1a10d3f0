"""The domains and the linear constraints of a model as numpy arrays, read without a Python loop.

Large models consist mostly of these, and making a predicate for each takes longer than CP-SAT needs
for an easy solve. When protobuf parses several messages as one, it joins their lists. So the
constraints are parsed as one, each after a separator that puts a mark into every list.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy
from google.protobuf import descriptor_pb2, message_factory, text_format
from numpy.typing import NDArray

from ...core.flat_model import Values

Integers = NDArray[numpy.int64]
Flags = NDArray[numpy.bool_]

# The numbers of the fields are those in OR-Tools' `cp_model.proto`.
_SCHEMA = """
name: "twofold_linear_arrays.proto" package: "twofold" syntax: "proto3"
message_type { name: "Model"
  field { name: "variables" number: 2 type: TYPE_BYTES label: LABEL_REPEATED }
  field { name: "constraints" number: 3 type: TYPE_BYTES label: LABEL_REPEATED } }
message_type { name: "Variable"
  field { name: "domain" number: 2 type: TYPE_INT64 label: LABEL_REPEATED } }
message_type { name: "Constraint"
  field { name: "enforcement_literal" number: 2 type: TYPE_INT32 label: LABEL_REPEATED }
  field { name: "linear" number: 12 type: TYPE_MESSAGE type_name: "Linear" } }
message_type { name: "Linear"
  field { name: "vars" number: 1 type: TYPE_INT32 label: LABEL_REPEATED }
  field { name: "coeffs" number: 2 type: TYPE_INT64 label: LABEL_REPEATED }
  field { name: "domain" number: 3 type: TYPE_INT64 label: LABEL_REPEATED } }
"""
_MESSAGES: dict[str, Any] = message_factory.GetMessages(
    [text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto())]
)
_NO_RANGE = [1, 0]  # The mark in a domain. It holds no value, and no valid domain has it.


class LinearArrays:
    """For the bytes of a valid model. Its sums cannot overflow for values in their domains."""

    def __init__(self, data: bytes) -> None:
        model = _MESSAGES["twofold.Model"].FromString(data)
        mark = len(model.variables)  # No variable has this index.
        self._domains = _Domains(_joined("Variable", model.variables, domain=_NO_RANGE).domain)
        self._joined = _joined(
            "Constraint",
            model.constraints,
            enforcement_literal=[mark],
            linear={"vars": [mark], "coeffs": [0], "domain": _NO_RANGE},
        )
        self._variables = _array(self._joined.linear.vars)
        self._coefficients = _array(self._joined.linear.coeffs)
        self._starts = numpy.flatnonzero(self._variables == mark)
        self._mark = mark

    @cached_property
    def covered(self) -> Flags:
        """For each constraint, whether it is linear and has a term. No other is tested here."""
        return numpy.diff(self._starts, append=len(self._variables)) > 1

    def reaches(self) -> NDArray[numpy.float64]:
        """For each constraint, its sum if every term is positive and as large as it can be."""
        sizes = self._domains.largest_sizes()
        terms = abs(self._coefficients) * _by_reference(sizes, 0.0, sizes)[self._variables]
        return numpy.add.reduceat(terms, self._starts)

    def hold(self, values: Values) -> bool:
        """Whether the values are in their domains and obey the constraints that are covered."""
        numbers = _array(values)
        if not self._domains.include(numbers).all():
            return False
        terms = self._coefficients * _by_reference(numbers, 0, -numbers)[self._variables]
        wrong = self.covered & ~self._allowed.include(numpy.add.reduceat(terms, self._starts))
        literals, starts = self._enforcement
        truths = _by_reference(numbers == 1, True, numbers == 0)[literals]
        return not (wrong & numpy.logical_and.reduceat(truths, starts)).any()

    @cached_property
    def _allowed(self) -> "_Domains":
        return _Domains(self._joined.linear.domain)

    @cached_property
    def _enforcement(self) -> tuple[Integers, Integers]:
        literals = _array(self._joined.enforcement_literal)
        return literals, numpy.flatnonzero(literals == self._mark)


class _Domains:
    """Several domains, from the ends of their ranges. Each domain begins with the mark."""

    def __init__(self, bounds: Sequence[int]) -> None:
        self._lows, self._highs = _array(bounds).reshape(-1, 2).T
        is_mark = self._lows > self._highs
        self._starts, self._owners = numpy.flatnonzero(is_mark), is_mark.cumsum() - 1

    def include(self, numbers: Integers) -> Flags:
        """Whether each domain holds the number at its own index."""
        spread = numbers[self._owners]
        inside = (self._lows <= spread) & (spread <= self._highs)
        return numpy.logical_or.reduceat(inside, self._starts)

    def largest_sizes(self) -> NDArray[numpy.float64]:
        """The largest absolute value in each domain. Through the mark, it is at least 1."""
        sizes = numpy.maximum(abs(self._lows), abs(self._highs))
        return numpy.maximum.reduceat(sizes, self._starts).astype(float)


def _joined(kind: str, messages: Sequence[bytes], **marks: Any) -> Any:
    message = _MESSAGES[f"twofold.{kind}"]
    return message.FromString(message(**marks).SerializeToString().join([b"", *messages[:]]))


def _by_reference(plain: Any, at_mark: float, negated: Any) -> Any:
    """A table to index with references, in which `~i` is variable `i` negated."""
    return numpy.concatenate([plain, [at_mark], negated[::-1]])


def _array(numbers: Sequence[int]) -> Integers:
    return numpy.fromiter(numbers[:], numpy.int64, len(numbers))
