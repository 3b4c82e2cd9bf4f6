"""Stop on a signal, at any moment, and leave no process behind."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from guess375.judge.run.descendants import Descendants

NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
SIGNALS = [getattr(signal, name) for name in NAMES if hasattr(signal, name)]
UNCLAIMED = (signal.SIG_DFL, signal.default_int_handler)  # not ignored, as under nohup


@contextmanager
def stoppable() -> Iterator[None]:
    """Around all the work of a command. A signal makes it exit with 128 plus that signal's number.

    The first one raises KeyboardInterrupt, which is the one exception that pytest stops for. After
    that, or after the block, signals do nothing, so that the clean-up finishes. A second is common,
    as make passes on a signal that its whole group has had.
    """
    started = Descendants()
    is_ending, reason = False, int(signal.SIGINT)

    def stop(number: int, _frame: object) -> None:
        nonlocal is_ending, reason
        if not is_ending:
            is_ending, reason = True, number
            raise KeyboardInterrupt

    try:
        for number in SIGNALS:
            if signal.getsignal(number) in UNCLAIMED:
                signal.signal(number, stop)
        yield
    except KeyboardInterrupt:
        raise SystemExit(128 + reason) from None
    finally:
        is_ending = True
        started.end()  # the first signal may have cut short the closing of a child
