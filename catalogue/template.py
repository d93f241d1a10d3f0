"""A new problem file, to edit."""

from pathlib import Path

from ..core.commands import path_argument, shell_word
from ..core.errors import InputError
from ..run.journal import cannot_write


def write_example(name: str) -> Path:
    path = Path(name if name.endswith(".py") else f"{name}.py")
    if path.name == ".py":
        raise InputError("give the new file a name, as in: twofold new colouring")
    example = Path(__file__).with_name("template.txt").read_text(encoding="utf-8")
    try:
        with path.open("x", encoding="utf-8") as file:
            on_one_line = " ".join(path_argument(str(path)).splitlines())
            file.write(example.replace("FILE", shell_word(on_one_line)))
    except FileExistsError:
        raise InputError("exists already, and is left as it is", source=str(path)) from None
    except OSError as error:
        raise cannot_write(path, error) from None
    return path
