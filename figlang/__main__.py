"""``python -m figlang``."""

import sys

from figlang.cli import main

if __name__ == "__main__":
    sys.exit(main())
