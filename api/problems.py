"""What the commands `list`, `describe` and `new` need from the catalogue."""

from ..catalogue.built_in import built_in, problem_names
from ..catalogue.description import description
from ..catalogue.engines import ENGINES
from ..catalogue.template import write_example

__all__ = ["ENGINES", "built_in", "description", "problem_names", "write_example"]
