"""Put a diagnosis into words, in the attempt's own names."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from guess375.judge.why.diagnosis import Mistake, Repeats
from guess375.judge.why.observation import Crash, Key
from guess375.judge.why.readings import WIDE_N
from guess375.judge.why.wrong_range import Cause, Finding
from guess375.strategy import best_guess


def _written(name: str, key: Key, brackets: str = "()") -> str:
    """Such as dp[1][3], memo[1, 3] or f(dp, 1, 3)."""
    between = "][" if brackets == "[][]" else ", "
    return f"{name}{brackets[0]}{between.join(map(_number, key))}{brackets[-1]}"


def _number(value: float | str) -> str:
    return "a huge number" if isinstance(value, int) and value.bit_length() > 99 else str(value)


def finding(found: Finding, failed_n: int) -> Iterator[str]:
    place, (lo, hi) = found.place, found.span
    if found.cause is Cause.ONE_ROW:
        yield f"Every row of {place.name} is the same list, so a write to one changes them all."
        yield "  Make each row anew: [[0] * columns for _ in range(rows)]."
        return
    pattern, cell, other = (
        _written(place.name, key, place.brackets) for key in (found.pattern, found.key, found.other)
    )
    is_, be = ("gives", "give") if place.is_function else ("is", "be")
    reading = f"{pattern} as the cost of {found.reading}"
    if not found.reading:
        reading = f"{cell} as the cost of {lo}..{hi}"
    lead = "Reading" if found.n == failed_n else f"With n = {found.n}, and reading"
    if found.cause in (Cause.WRONG_CELL, Cause.WRONG_RETURN):
        yield f"{lead} {reading}, every range that it computes is right:"
        if found.cause is Cause.WRONG_CELL:
            yield f"  The method returns {other}, but the cost of {lo}..{hi} is {cell}."
        else:
            yield f"  {cell} {is_} {found.value}, but the method returns something else."
        return
    best, line = best_guess(lo, hi), place.cells[found.key].line
    why = f"guess {best.k}, {best.k} + max({best.left}, {best.right})"
    yield f"{lead} {reading}, the first wrong range is {lo}..{hi}:"
    yield (
        f"  {cell} {is_} {_number(found.value)}{f' (line {line})' if line else ''} and should {be} "
        f"{best.needs}: {why if lo < hi else 'with one number, the guess is right and free'}."
    )
    if found.cause is Cause.NEVER_WRITTEN:
        yield "  It was never written, and still has its starting value."
    elif found.cause is Cause.TOO_EARLY:
        yield f"  It was computed before {other}, which it needs."
    elif found.cause is Cause.EMPTY_NOT_ZERO:
        value = _number(place.cells[found.other].value)
        yield f"  It uses {other}, an empty range, which {is_} {value} and should {be} 0."
    if found.shorter_are_right and found.cause is not Cause.TOO_EARLY:
        yield "  Every shorter range that it uses is right."


def crash(seen: Crash, empty_range: bool) -> Iterator[str]:
    calls = [_written(*call) for call in seen.calls]
    if seen.error == "RecursionError":
        first: dict[str, int] = {}
        for depth, call in enumerate(calls):
            if first.setdefault(call, depth) < depth:
                yield f"This call leads back to itself: {_chain(calls[first[call] : depth + 1])}"
                return
        yield f"The calls go too deep: {_chain(calls)}"
        return
    if calls:
        yield f"The failing call is {calls[-1]}{', an empty range' if empty_range else ''}."
    if seen.numbers:
        values = (f"{name} = {_number(value)}" for name, value in seen.numbers.items())
        yield f"Its variables: {', '.join(values)}"


def _chain(calls: list[str]) -> str:
    return " -> ".join(calls if len(calls) <= 5 else [*calls[:5], "..."])


def repeats(most: Repeats) -> Iterator[str]:
    yield (
        f"The same range is solved over and over: with n = {most.n}, "
        f"{_written(*most.call)} is solved at least {most.times:,} times."
    )
    if most.n <= WIDE_N:
        yield "  Store each result in a memo, or put @cache on the function."
    else:
        yield "  If it has a memo, results drop out of it. A bare @lru_cache keeps 128: use @cache."


def mistakes(matches: Sequence[Mistake]) -> Iterator[str]:
    for place, (explanation, path) in enumerate(matches):
        yield "or:" if place else "Your answers match a known mistake:"
        yield f"  {explanation}"
        yield f"  {os.path.relpath(path) if path.is_relative_to(Path.cwd()) else path}"
