"""The engine. It imports nothing else of the package, does no I/O and names no variant."""
