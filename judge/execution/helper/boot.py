"""The helper's entry point, run as a script. Its argument is the descriptor of a socket to the judge."""

import os
import sys

if __name__ == "__main__":
    modules_at_start = set(sys.modules)
    if not getattr(sys.flags, "safe_path", False):
        del sys.path[0]
    # Loaded as `helper`, so that the `judge` package is never imported here.
    sys.path.insert(0, os.path.dirname(os.path.dirname(__file__)))
    serve = __import__("helper.serve").serve.serve
    del sys.path[0]

    # Only the forked child of a warm start comes back, to become the solution.
    serve(int(sys.argv[1]), modules_at_start).run()
