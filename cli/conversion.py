"""Converts the usual values of options without pydantic, which typer takes 0.07 s to import.

Any other value, and so every mistake, is left to typer. If typer stops calling
`get_runtime_param`, it converts everything itself.
"""

from contextlib import suppress
from typing import Any

from typer.core import TyperGroup


class QuickGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for command in (self, *self.commands.values()):
            for parameter in command.get_params(ctx):
                vars(parameter)["get_runtime_param"] = _Converter
        return super().parse_args(ctx, args)


class _Converter:
    def coerce(self, value: Any, param: Any, ctx: Any) -> Any:
        if value is None:
            return () if param.multiple or param.nargs == -1 else None
        with suppress(AttributeError, ValueError):
            kind = param.type_descriptor.annotation
            if kind == list[str] and isinstance(value, list | tuple):
                return list(value)
            if kind is str and isinstance(value, str):
                return value
            if kind in (int, float) and str(value).isascii():
                return kind(str(value))
        return type(param).get_runtime_param(param).coerce(value, param=param, ctx=ctx)
