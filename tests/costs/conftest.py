from pathlib import Path

import pytest
from check_support import edited, write

CREW = Path(__file__).with_name("crew.py").read_text("utf-8")


@pytest.fixture
def crew(tmp_path, monkeypatch):
    """Writes the problem file, with any changes and additions, and gives its name."""
    monkeypatch.chdir(tmp_path)

    def written(*changes, more=""):
        source = CREW
        for change in changes:
            source = edited(source, *change)
        return write(source + more, "crew.py")

    return written
