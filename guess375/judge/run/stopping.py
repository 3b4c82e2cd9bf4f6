"""End or suspend on a signal, at any moment, and take every process that we started along."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from guess375.judge.run.descendants import Descendants
from guess375.judge.run.stopwatch import Stopwatch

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
    is_ending = False
    reason = int(signal.SIGINT)

    def stop(number: int, _frame: object) -> None:
        nonlocal is_ending, reason
        if not is_ending:
            is_ending = True
            reason = number
            raise KeyboardInterrupt

    def suspend(number: int, _frame: object) -> None:
        """Ctrl-Z does not reach an attempt, which has a session of its own."""
        with no_suspension():  # we stop at its end, unless an fg has come by then
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)
            started.send("SIGSTOP")
        signal.signal(number, suspend)
        started.send("SIGCONT")

    try:
        if sys.platform != "win32":
            signal.signal(signal.SIGCONT, Stopwatch.note_a_resumption)
            if signal.getsignal(signal.SIGTSTP) in UNCLAIMED:
                signal.signal(signal.SIGTSTP, suspend)
        for number in SIGNALS:
            if signal.getsignal(number) in UNCLAIMED:
                signal.signal(number, stop)
        yield
    except KeyboardInterrupt:
        raise SystemExit(128 + reason) from None
    finally:
        is_ending = True
        started.end()  # the first signal may have cut short the closing of a child


@contextmanager
def no_suspension() -> Iterator[None]:
    """A child that is started meanwhile cannot stop before its exec, and leave us hanging in vfork.

    A thread that is started never takes these signals, so the main one hears of them at once.
    An attempt inherits SIGTSTP and SIGCONT blocked. SIGSTOP cannot be blocked, and SIGCONT resumes
    a process even so. Only a handler of its own for one of the two would notice.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTSTP, signal.SIGCONT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
