"""Check the machine's metaphors in a spreadsheet, measure them, and learn from the corrections."""

from figlang.checking._checked import Checked, read_checked
from figlang.checking._export import export

__all__ = ["Checked", "export", "read_checked"]
