"""The process in which a Python script runs once, as `python FILE.py` would run it.

Its argument is a file that holds the job. If the script crashes, the job's report is written
beside it.
"""

import builtins
import marshal
import os
import pickle
import sys
from types import ModuleType
from typing import Any

from .keyboard import Keyboard, TooManyPrompts


def main(job_file: str) -> None:
    with open(job_file, "rb") as stream:
        job = pickle.load(stream)
    module = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(module)

    def value_to_set(name: str) -> Any:
        return eval(marshal.loads(job["sets"][name]), names | job["at_hand"])

    names.update(__file__=job["argv"][0], __twofold_set__=value_to_set)
    folder = os.path.dirname(job["argv"][0])
    sys.argv, sys.path[:0] = job["argv"], [folder]
    builtins.input = keyboard = Keyboard(job["input_file"], job["expects_end"])
    try:
        exec(marshal.loads(job["code"]), names)
    except BaseException as error:
        if isinstance(error, SystemExit) and not error.code:
            raise
        from .crashes import describe

        report = {"crash": describe(error, folder, keyboard.empty_lines > 0)}
        flooded = isinstance(error, TooManyPrompts)
        with open(f"{job_file}.report", "wb") as stream:
            pickle.dump(report | {"asks_again": keyboard.asks_again, "flooded": flooded}, stream)
        if isinstance(error, SystemExit):
            raise


if __name__ == "__main__":
    _keep_alive = sys.modules["__main__"]  # The script takes this module's place.
    main(sys.argv[1])
