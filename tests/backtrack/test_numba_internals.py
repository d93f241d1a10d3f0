"""The searches stay right when numba's private modules and options are gone."""

import os
import subprocess
import sys

from numba.core.cpu import CPUTargetOptions

from twofold.backtrack.kernels.numba_internals import known_options

# numba needs these modules itself, so they are hidden from twofold alone.
WITHOUT_INTERNALS = """
import builtins
plain_import = builtins.__import__

def hiding_import(name, scope=None, *rest, **named):
    if name.startswith("numba.core") and (scope or {}).get("__name__", "").startswith("twofold"):
        raise ImportError(name)
    return plain_import(name, scope, *rest, **named)

builtins.__import__ = hiding_import
from support import count
from twofold.backtrack import betsy, queens
from twofold.backtrack.kernels.numba_internals import has_feature, known_options
print(has_feature("sse2"), known_options(_nrt=False))
print(count(queens.search, queens.Queens(11)), count(betsy.search, betsy.Betsy(5, 5)))
"""


def test_kernels_compile_without_any_private_module(tmp_path):
    settings = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", WITHOUT_INTERNALS]
    output = subprocess.check_output(command, env=os.environ | settings, text=True)
    assert output.split() == ["False", "{}", "2680", "86"]
    assert list(tmp_path.glob("*/*")) == []  # numba keeps nothing in its own subfolders.


def test_only_the_options_that_numba_lacks_are_left_out():
    assert not hasattr(CPUTargetOptions, "_gone")
    assert known_options(_nrt=False, _gone=True) == {"_nrt": False}
