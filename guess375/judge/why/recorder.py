"""The hooks that an observed attempt calls, and all that they note down."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, wraps
from itertools import count, islice
from types import MethodType, SimpleNamespace
from typing import Any

from guess375.judge.why.endless import Nested
from guess375.judge.why.observation import NUMBERS, Cell, Entry, Key, Miss, Read, Use

UNSEEN = Entry("", "", ())  # among a turn's reads, it stands for some that cannot be listed
_entry = cache(Entry)  # quicker than making one at every read


class Container:
    """A list or dict of the attempt's."""

    def __init__(self, held: Any, name: str) -> None:
        self.held = held
        self.name = name
        self.has_its_name = False
        self.row_index: Key = ()  # (i,) if it was last reached as name[i]
        self.cells: defaultdict[Key, Cell] = defaultdict(Cell)
        self.has_unseen_writes = False
        self.users: dict[str, bool] = {}  # each function that uses it, and whether to write

    def entry(self, key: Key) -> Entry:
        return _entry(self.name, "[][]" if self.row_index else "[]", self.row_index + key)


class Turn:
    """Collects what is read, and hands each cell that was written meanwhile its working.

    That ends at the cell's last write, or later if a guess that lost was weighed after it.
    """

    def __init__(self, call_of: str = "", has_no_loop: bool = False) -> None:
        self.is_call = bool(call_of)
        self.has_no_loop = has_no_loop
        self.function: str = call_of or (TURNS[-1].function if TURNS else "")
        self.is_in_an_aside: bool = bool(TURNS) and TURNS[-1].is_in_an_aside
        self.reads: dict[Entry, float] = {}
        self.written: dict[Entry, tuple[Cell, int]] = {}  # each with the count of reads by then
        self.reads_weighed = 0
        self.touched: set[Cell] = set()  # since a return statement last began

    def __enter__(self) -> "Turn":
        TURNS.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        TURNS.pop()
        if self.reads and not self.is_call:
            TURNS[-1].miss_reads()  # they may have served the outer turn too
        for entry, (cell, reads_by_then) in self.written.items():
            cell.reads = self.first_reads(max(reads_by_then, self.reads_weighed))
            # A running minimum with no loop here tries its other guesses in other turns.
            if self.has_no_loop and entry in dict(cell.reads or ()):
                cell.reads = None

    def miss_reads(self) -> None:
        self.reads[UNSEEN] = 0

    def first_reads(self, how_many: int) -> tuple[Read, ...] | None:
        if UNSEEN in self.reads and UNSEEN in islice(self.reads, how_many):
            return None
        reads = islice(self.reads.items(), how_many)
        return tuple([SHARED.setdefault(read, read) for read in reads])

    def touch(self, cell: Cell) -> None:
        if not self.is_in_an_aside:
            cell.last_touched = next(CLOCK)
            self.touched.add(cell)


class Aside(Turn):
    """Its own reads go unrecorded. A function that it calls still does its work, and is seen."""

    def __init__(self) -> None:
        super().__init__()
        self.function = ""
        self.is_in_an_aside = True

    def __exit__(self, *_: object) -> None:
        TURNS.pop()


CLOCK = count(1)
TURNS: list[Turn] = []
TURNS.append(OUTSIDE := Turn())  # which never ends
SHARED: dict[Read, Read] = {}  # one copy of each, as there are n^3 reads
CONTAINERS: dict[int, Container] = {}  # by id
FUNCTIONS: defaultdict[tuple[str, object], dict[Key, Cell]] = defaultdict(dict)  # by identity
SIGNATURES: dict[str, "Signature"] = {}
CACHED: set[str] = set()
LAST_RETURN = SimpleNamespace(line=0, cells=set())
IS_LOADING = [True]


def _container(held: Any, name: str) -> Container:
    """It goes by the first name under which it is used outside an aside."""
    found = CONTAINERS.get(id(held)) or CONTAINERS.setdefault(id(held), Container(held, name))
    if not found.has_its_name and type(TURNS[-1]) is not Aside:
        found.name = name
        found.has_its_name = True
    return found


class Subscripted:
    """Stands in for a container during one subscript, `in` test or method call."""

    __slots__ = ("container", "held", "line")

    def __init__(self, held: Any, name: str, line: int) -> None:
        self.held = held
        self.line = line
        self.container = _container(held, name)
        if function := TURNS[-1].function:
            self.container.users.setdefault(function, False)

    def __contains__(self, key: Any) -> bool:
        return key in self.held

    def __getitem__(self, key: Any) -> Any:
        try:
            return self._note(key, self.held[key])
        except (IndexError, KeyError) as error:
            self._describe(error, key)
            raise

    def get(self, *arguments: Any, **options: Any) -> Any:
        value = self.held.get(*arguments, **options)
        return self._note(arguments[0], value) if arguments else value

    def __setitem__(self, key: Any, value: Any) -> None:
        try:
            self.held[key] = value
        except IndexError as error:
            self._describe(error, key)
            raise
        self._note(key, value, writes=True)

    def append(self, value: Any) -> None:
        self.held.append(value)
        self._note(len(self.held) - 1, value, writes=True)

    def __delitem__(self, key: Any) -> None:
        del self.held[key]

    def __getattr__(self, method: str) -> Any:
        self._note(slice(None), None, writes=True)  # update and the like may write anywhere
        return getattr(self.held, method)

    def _describe(self, error: Exception, key: Any) -> None:
        if isinstance(self.held, list | dict):
            shown = str(key)[1:-1] if type(key) is tuple else repr(key)
            has_rows = isinstance(self.held, list) and self.held and type(self.held[0]) is list
            unit = "key" if isinstance(self.held, dict) else "row" if has_rows else "item"
            vars(error)["miss"] = Miss(self.container.entry((shown[:60],)), len(self.held), unit)

    def _note(self, key: Any, value: Any, writes: bool = False) -> Any:
        container = self.container
        turn = TURNS[-1]
        if type(turn) is Aside and not writes:
            return value
        if writes and turn.function:
            container.users[turn.function] = True
        if type(key) is slice and writes:
            container.has_unseen_writes = True
        elif type(key) is slice:
            turn.miss_reads()
        elif type(value) not in NUMBERS:
            if type(key) is int and isinstance(value, (list, dict)):
                row = _container(value, container.name)
                row.name = container.name
                row.row_index = (*container.row_index, key)
                row.has_unseen_writes |= writes and bool(turn.reads)  # computed as a whole
        elif type(key) is int:
            index = key % len(self.held) if type(self.held) is list else key
            self._touch(container.entry((key,)), container.cells[index,], value, writes)
        elif type(key) is tuple and set(map(type, key)) == {int}:
            self._touch(container.entry(key), container.cells[key], value, writes)
        return value

    def _touch(self, entry: Entry, cell: Cell, value: float, writes: bool) -> None:
        turn = TURNS[-1]
        cell.value = value
        turn.touch(cell)
        if writes:
            cell.line = self.line
            turn.written[entry] = (cell, len(turn.reads))
            if turn is OUTSIDE:
                cell.reads = ()
        else:
            cell.is_read = True
            if not (turn.is_call and entry in turn.written):  # as in `return memo[i][j]`
                turn.reads.setdefault(entry, value)


class Signature:
    """Turns a function's arguments into a key."""

    def __init__(self, name: str, function: Any) -> None:
        self.name = name
        # An inner def is one function, however often it is made. But what was made while the file
        # loaded stands apart, as it may be an earlier attempt's function of the same name.
        self.identity = name, function if IS_LOADING[0] else None
        names = function.__code__.co_varnames[: function.__code__.co_argcount]
        defaults = zip(reversed(names), reversed(function.__defaults__ or ()), strict=False)
        self.is_method = names[:1] in (("self",), ("cls",))
        self.usual: dict[str, Any] = dict.fromkeys(names) | dict(defaults)

    def entry(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Entry:
        given = self.usual | dict(zip(self.usual, arguments, strict=False)) | options
        key = [value if type(value) in NUMBERS else name for name, value in given.items()]
        return Entry(self.name, "()", tuple(key[self.is_method :]))


def watcher(name: str) -> Callable[[Any], Any]:
    """The innermost decorator of a function."""

    def decorate(function: Any) -> Any:
        signature = SIGNATURES[name] = Signature(name, function)

        @wraps(function)
        def watched(*arguments: Any, **options: Any) -> Any:
            call = signature.entry(arguments, options)
            with Nested(call):
                if len(call.numbers) < 2:  # no range, so it works for its caller's turn
                    return function(*arguments, **options)
                with Turn(call_of=name) as turn:
                    value = function(*arguments, **options)
            if type(value) in NUMBERS:
                _note_result(FUNCTIONS[signature.identity], call, value, turn)
            return value

        vars(watched)["<signature>"] = signature  # which `wraps` hands on to any cache
        return watched

    return decorate


def _note_result(cells: dict[Key, Cell], call: Entry, value: float, turn: Turn) -> None:
    cell = cells.get(call.key)
    if not cell or (cell.value != value and not cell.variant):
        result = Cell(value, LAST_RETURN.line, turn.first_reads(len(turn.reads)), is_read=True)
        if cell:
            cell.variant = result
        else:
            cell = cells[call.key] = result
    turn.touch(cell)
    cell.times_solved += any(entry.is_call for entry in turn.reads)
    TURNS[-1].reads.setdefault(call, value)


def called(function: Any, name: str) -> Any:
    """Stands in for a function where it is called, to see the calls that a cache answers."""
    by_name = SIGNATURES.get(getattr(function, "__name__", "")) or SIGNATURES.get(name)
    if not isinstance(signature := getattr(function, "<signature>", by_name), Signature):
        return function
    if hasattr(function, "cache_info"):
        CACHED.add(signature.name)
    signature.is_method |= isinstance(function, MethodType)  # whatever it calls its self

    def through(*arguments: Any, **options: Any) -> Any:
        call = signature.entry((None,) * signature.is_method + arguments, options)
        if len(call.numbers) < 2:
            return function(*arguments, **options)
        with Turn(call_of=call.name):  # what a decorator reads is its own affair
            value = function(*arguments, **options)
        if type(value) in NUMBERS:
            TURNS[-1].reads.setdefault(call, value)
        elif value is not None:
            TURNS[-1].miss_reads()
        if cell := FUNCTIONS[signature.identity].get(call.key):
            TURNS[-1].touch(cell)
        return value

    return through


def returns(line: int) -> Callable[[Any], Any]:
    """Called as a return statement begins. Its value then passes through the result."""
    TURNS[-1].touched = set()

    def returned(value: Any) -> Any:
        LAST_RETURN.line, LAST_RETURN.cells = line, TURNS[-1].touched
        return value

    return returned


def weighed(value: Any) -> Any:
    """Follows a test or a loop that could have written a cell, whether or not it did."""
    TURNS[-1].reads_weighed = len(TURNS[-1].reads)
    return value


def memos(n: int) -> Iterator[Use]:
    yield from (Use(function, None, True) for function in CACHED)
    for one in CONTAINERS.values():
        is_flat_table = isinstance(one.held, list) and len(one.held) > 2 * n
        if isinstance(one.held, dict) or one.row_index or is_flat_table:
            yield from (Use(function, one.name, writes) for function, writes in one.users.items())


def forget_the_loading() -> None:
    """Cells keep their values and their working, but what counts as used starts afresh."""
    IS_LOADING[0] = False
    CACHED.clear()
    for table in CONTAINERS.values():
        table.users.clear()
    for cells in (*FUNCTIONS.values(), *(table.cells for table in CONTAINERS.values())):
        for cell in cells.values():
            cell.last_touched = cell.times_solved = 0
