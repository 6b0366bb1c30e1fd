"""`python -m bluffstopp`."""

import sys

from bluffstopp._cli import main

if __name__ == "__main__":
    sys.exit(main())
