"""Put a diagnosis into words, in the attempt's own names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from guess375.judge.run.harness import as_text
from guess375.judge.why.defined_twice import Twice
from guess375.judge.why.diagnosis import Diagnosis
from guess375.judge.why.observation import MOST_READS, Crash, Entry, Read, Use
from guess375.judge.why.readings import is_for_an_empty_range
from guess375.judge.why.wrong_range import Finding, OneRow, Shown, UnderReading, Unused, WrongRange

MORE_TIME = "To allow more time, raise --time-limit, or TIMEOUT with make."


def _written(entry: Entry) -> str:
    between = "][" if entry.brackets == "[][]" else ", "
    key = between.join(map(as_text, entry.key))
    return f"{entry.name}{entry.brackets[0]}{key}{entry.brackets[-1]}"


def finding(found: Finding, n: int, failed_n: int) -> list[str]:
    first, *rest = _finding(found)
    return [first if n == failed_n else f"With n = {n}, {first[0].lower()}{first[1:]}", *rest]


def _finding(found: Finding) -> Iterator[str]:
    match found:
        case OneRow(name):
            yield f"Every row of {name} is the same list, so a write to one changes them all."
            yield "  Make each row anew: [[0] * columns for _ in range(rows)]."
        case Unused(name, line):
            yield f"The method returned on line {line} without using {name}."
        case Shown(never_written=True):
            yield f"The method returns {_returned(found)}."
        case Shown():
            yield f"The method returns {_returned(found)}, which {_holds(found)}."
            yield from _all_reads(found)
        case UnderReading(claim, pattern, reading, empty):
            lead = f"Reading {_written(pattern)} as the cost of {reading}"
            span = "{}..{}".format(*claim.span)
            if isinstance(claim, WrongRange):
                which = "wrong range" if claim.is_first else "range that is too low"
                yield f"{lead}, the first {which} is {span}:"
                yield from _wrong_range(claim)
                if empty:
                    name, value = _written(empty[0]), as_text(empty[1])
                    yield f"  {name} is an empty range, which costs 0, not {value}."
            else:
                yield f"{lead}, every range that it computes is right:"
                whole = _written(claim.whole)
                other = _returned(claim.returned) if claim.returned else "something else"
                yield f"  The cost of {span} is {whole}, but the method returns {other}."


def _returned(shown: Shown) -> str:
    """A cell that the return statement did not read may equal the answer by chance."""
    text = _written(shown.entry)
    name = shown.place.name
    if not shown.is_returned:
        text = f"{as_text(shown.cell.value)}. The last cell of {name} that it used is {text}"
    return f"{text}, which was never written" if shown.never_written else text


def _holds(shown: Shown) -> str:
    line = f" (line {shown.cell.line})" if shown.cell.line else ""
    return f"{'gives' if shown.entry.is_call else 'is'} {as_text(shown.cell.value)}{line}"


def _wrong_range(wrong: WrongRange) -> Iterator[str]:
    lo, hi = wrong.span
    shown = wrong.shown
    best = wrong.guess
    should = f"should {'give' if shown.entry.is_call else 'be'} {best.needs}"
    why = f"guess {best.k}, {best.k} + max({best.left}, {best.right})"
    if lo == hi:
        why = "with one number, the guess is right and free"
    yield f"  {_written(shown.entry)} {_holds(shown)} and {should}: {why}."
    reads = shown.cell.reads or ()
    if shown.never_written:
        yield "  It was never written, and still has its starting value."
    elif not (wrong.sides and reads):
        yield from _all_reads(shown)
    elif all(_is_comparable(entry, shown.entry) for entry, _ in reads):
        by_indices = {entry.numbers: (entry, value) for entry, value in reads}
        used = [_read(by_indices[s.numbers], shown) for s in wrong.sides if s.numbers in by_indices]
        unused = [_written(side) for side in wrong.sides if side.numbers not in by_indices]
        deeds = [f"used {' and '.join(used)}"] if used else []
        deeds += [f"did not use {' or '.join(unused)}"] if unused else []
        yield f"  Of the two sides of guess {best.k}, it {', but '.join(deeds)}."


def _is_comparable(read: Entry, cell: Entry) -> bool:
    """Whether a read plainly is, or is not, a given side. dp[i][-1] or helper(i, j, k) may be."""
    return len(read.numbers) == len(cell.numbers) and all(at >= 0 for at in read.numbers)


def _all_reads(shown: Shown) -> Iterator[str]:
    if (reads := shown.cell.reads) is None or len(reads) > MOST_READS:
        return
    makes_calls = any(entry.is_call for entry, _ in reads)
    deeds = ["made no calls"] if shown.entry.is_call and not makes_calls else []
    if reads:
        listed = ", ".join(_read(read, shown) for read in reads)
        deeds.append(f"{'used' if makes_calls else 'read'} {listed}")
    if deeds:
        yield f"  To get it, it {' and '.join(deeds)}."


def _read(read: Read, reader: Shown) -> str:
    """Such as dp[2][3] = 0, with what the cell ends as if it was read too early."""
    entry, value = read
    place = reader.place
    cell = place.cells.get(entry.key) if entry.name == place.name and not entry.is_call else None
    text = f"{_written(entry)} = {as_text(value)}"
    if cell and cell is not reader.cell and cell.value != value:
        return f"{text} (set to {as_text(cell.value)} only later)"
    return text


def error(found: Diagnosis) -> Iterator[str]:
    if found.crash:
        yield from _crash(found.crash)
    if found.hint:
        yield found.hint


def listed(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 8} more" if len(numbers) > 8 else ""
    return ", ".join(map(str, numbers[:8])) + more


def in_ranges(rising: list[int]) -> str:
    """Such as 1..20, 25, 198..200."""
    firsts = [n for n in rising if n - 1 not in rising]
    lasts = [n for n in rising if n + 1 not in rising]
    ranges = zip(firsts, lasts, strict=True)
    return ", ".join(str(lo) if lo == hi else f"{lo}..{hi}" for lo, hi in ranges)


def twice(found: Twice) -> str:
    kind = "class" if found.name == "Solution" else "def"
    others = "those on lines" if len(found.replaced_lines) > 1 else "the one on line"
    return (
        f"{found.name} is defined more than once: the {kind} on line {found.line} runs, "
        f"in place of {others} {listed(found.replaced_lines)}."
    )


def _crash(seen: Crash) -> Iterator[str]:
    if seen.error == "RecursionError":
        lead = "This call leads back to itself" if seen.cycle else "The calls go too deep"
        calls = [_written(call) for call in (seen.cycle or seen.calls)[:6]]
        if calls:
            yield f"{lead}: {' -> '.join(calls if len(calls) <= 5 else [*calls[:5], '...'])}"
        return
    if miss := seen.miss:
        holder = miss.entry._replace(key=miss.entry.key[:-1])
        name = _written(holder) if holder.key else holder.name
        size = f"{miss.size} {miss.unit}{'s' * (miss.size != 1)}"
        yield f"{_written(miss.entry)} does not exist: {name} has {size}."
    if seen.calls:
        aside = ", an empty range" if is_for_an_empty_range(seen.calls) else ""
        yield f"The failing call is {_written(seen.calls[-1])}{aside}."
    yield from _variables(seen.variables)


def _variables(variables: dict[str, float]) -> Iterator[str]:
    if values := ", ".join(f"{name} = {as_text(value)}" for name, value in variables.items()):
        yield f"Its variables: {values}"


def timeout(found: Diagnosis) -> Iterator[str]:
    most = found.repeats if found.repeats and found.repeats.is_often else None
    if most:
        yield (
            f"The same range is solved over and over: with n = {most.n}, "
            f"{_written(most.call)} is solved {most.times:,} times."
        )
    if found.rerun.full_cache:
        name, size = found.rerun.full_cache
        yield f"The @lru_cache on {name} keeps only {size:,} results, and it is full. Use @cache."
    elif most:
        yield f"  {_memo(most.call.name, most.memos)}"
    elif (count := found.repeats) and count.different > 1:
        calls = f"{count.different:,} different calls of {count.call.name}"
        yield f"Counted with n = {count.n}: {calls} make further calls."
    if spot := found.rerun.spot:
        where = "in the loop on" if re.match(r"(while|for)\b", spot.code) else "on"
        yield f"Run again to the limit, it was {where} line {spot.line}: {spot.code}"
        yield from _variables(spot.variables)
    if found.rerun.has_ended and not found.rerun.full_cache:
        yield f"Run again and given a second more, it ended. {MORE_TIME}"


def _memo(function: str, uses: list[Use]) -> str:
    if not uses:
        return "It has no memo. Store each result, and look there before you solve a range."
    # Any function may keep a table for it, but a cache serves only the function that has it.
    possible = [use for use in uses if use.table or use.function == function]
    if not possible:
        return "It has no memo of its own."
    user, table, writes = max(possible, key=lambda use: (use.writes, use.function == function))
    who = "It" if user == function else user
    if not writes:
        return f"{who} looks in {table}, but never writes to it."
    memo = table or f"the cache of {user}"
    solves = "still solves" if user == function else f"{function} still solves"
    return f"{who} writes to {memo}, and {solves} the range again."


def mistakes(matches: dict[Path, str]) -> Iterator[str]:
    lead = "It gives the same answers as a known mistake, though its code may differ:"
    for place, (path, explanation) in enumerate(matches.items()):
        yield "or:" if place else lead
        yield f"  {explanation}"
        yield f"  {os.path.relpath(path) if path.is_relative_to(Path.cwd()) else path}"
