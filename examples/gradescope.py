"""Turns the lines of `twofold check --json` into the results.json that Gradescope reads.

twofold check queens submission/*.py --json 2> messages.txt | python gradescope.py messages.txt
"""

import json
import sys
from pathlib import Path
from typing import Any

POINTS = 10


def test_of(record: dict[str, Any]) -> dict[str, Any]:
    """Only a pass earns the points. A program that was not checked needs a look from a person."""
    passed, failure = record["verdict"] == "pass", record.get("failure")
    if failure:
        where = f"On this instance:\n{failure['instance']}\n" if failure["instance"] else ""
        lines = [where + failure["summary"], failure["rule"], *failure["details"]]
        output = "\n".join(filter(None, lines))
    elif passed:
        output = f"Right {record['scope']}"
    else:
        output = f"Not graded, so ask for a review: {record['error'] or record['scope']}"
    return {
        "name": record["program"],
        "score": POINTS if passed else 0,
        "max_score": POINTS,
        "status": "passed" if passed else "failed",
        "output": output,
        "output_format": "text",  # It quotes what the student's program printed.
    }


def main() -> None:
    records = [json.loads(line) for line in sys.stdin if line.strip()]
    if not records:  # A lone program that cannot be checked gets a message, and no JSON.
        message = Path(sys.argv[1]).read_text(encoding="utf-8").strip()
        records = [{"program": "submission", "verdict": "inconclusive", "error": message}]
    json.dump({"tests": [test_of(record) for record in records]}, sys.stdout, indent=1)


if __name__ == "__main__":
    main()
