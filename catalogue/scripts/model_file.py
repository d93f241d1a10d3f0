"""Reads a model that `CpModel.export_to_file` wrote."""

from pathlib import Path

from google.protobuf import message, text_format
from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel

from ...core.errors import InputError
from ...core.source import read_text
from ...models.asks.session import invalid

LARGEST_FILE = 60 * 2**20


def read_model_file(path: str) -> CpModel:
    if Path(path).stat().st_size > LARGEST_FILE:
        raise InputError(f"too large: the limit is {LARGEST_FILE // 2**20} MB", source=path)
    text = _binary_as_text(path) if path.lower().endswith(".pb") else read_text(path)
    cp = CpModel()
    if not cp.proto.parse_text_format(text):
        raise _syntax_error(text, path)
    if not len(cp.proto.variables):
        raise InputError("there is no CP-SAT model in it: it has no variables", source=path)
    if reason := cp.validate():
        raise InputError(invalid(reason, cp).cause, source=path)
    return cp


def _binary_as_text(path: str) -> str:
    """OR-Tools reads no bytes into a `CpModel`, only text."""
    proto = CpModelProto()
    try:
        proto.ParseFromString(Path(path).read_bytes())
    except message.DecodeError:
        cause = "this is no binary CP-SAT model, or it is cut short; name a text one FILE.pb.txt"
        raise InputError(cause, source=path) from None
    size = proto.ByteSize()
    proto.DiscardUnknownFields()
    if proto.ByteSize() != size:  # A constraint that is dropped would give a wrong answer.
        raise InputError("it holds parts that are not those of a CP-SAT model", source=path)
    return text_format.MessageToString(proto)


def _syntax_error(text: str, path: str) -> InputError:
    """OR-Tools' quick parser does not say what is wrong, but protobuf's own does."""
    try:
        text_format.Parse(text, CpModelProto())
    except text_format.ParseError as error:
        cause = str(error).partition(" : ")[2] or str(error)
        return InputError(f"this is no CP-SAT model: {cause[:200]}", error.GetLine(), path)
    return InputError("this is no CP-SAT model", source=path)
