"""The `judge` command's entry point: exit statuses and signals."""

import atexit
import errno
import gc
import os
import signal
import sys

from judge.errors import JudgeError, JudgeFault

_OBJECTS_PER_COLLECTION = 50_000


def main() -> None:
    if sys.platform == "win32":
        print(
            "judge runs on Linux and macOS. On Windows, use it inside WSL: run `wsl --install`.",
            file=sys.stderr,
        )
        sys.exit(2)
    from judge.text import harmless

    # No arithmetic here gains from BLAS threads, which take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A shell starts background jobs with SIGINT ignored, and `kill -INT` should stop those too.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    try:
        # Importing makes much that lives to the end, and looking through it for garbage only takes time.
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        atexit.register(gc.freeze)
        _run_command()
    except KeyboardInterrupt:
        sys.exit(130)
    except JudgeError as error:
        print(f"judge: {harmless(error)}", file=sys.stderr)
        sys.exit(error.exit_status)
    except (OSError, MemoryError) as error:
        print(f"judge: {harmless(error) or 'out of memory'}", file=sys.stderr)
        sys.exit(3)
    except Exception:
        import traceback

        # Status 1 would blame the solution.
        print(
            f"{harmless(traceback.format_exc())}judge: this is a fault of the judge itself.", file=sys.stderr
        )
        sys.exit(3)


def _run_command() -> None:
    from judge.cachedir import prune_cache
    from judge.cli import app_for
    from judge.cli.streams import secure_streams, stdout_error

    secure_streams()
    try:
        app_for(sys.argv[1:])(prog_name="judge")
    except SystemExit as end:
        if end.code != 130:
            prune_cache()
        # A reader that has gone wanted no more, but a full disk has lost something.
        if (error := stdout_error()) and error.errno not in (errno.EPIPE, errno.EBADF):
            raise JudgeFault(f"cannot write to standard output: {error.strerror}") from None
        raise


if __name__ == "__main__":
    main()
