"""Which folders of cases load, and how a broken one is named."""

import pytest

from guess375 import KIT
from guess375.judge.cases import Case, left_out, load
from main import InputError


def test_files_as_people_save_them(write, tmp_path):
    write("b.in", "10\r\n".encode("utf-16"))
    write("b.ans", "\ufeff16\r\n")
    write("deep/er/v1.2.IN", "n = 2")
    write("deep/er/v1.2.out", "1".encode("utf-16"))
    write("deep/er/v1.2.ans", "n = 1\n")
    write("many.in", "3\n1\n")
    write("many.out", "Output: 2\nOUTPUT:0")
    for stray in ("README.md", "._b.in", ".git/x.in", "b.in~"):
        write(stray, b"\x00\xff")
    expected = [(1, 0, "many"), (2, 1, "deep/er/v1.2"), (3, 2, "many"), (10, 16, "b")]
    assert load(tmp_path) == expected


def test_linked_folders_are_read_once(write, tmp_path):
    write("elsewhere/a.in", "2")
    write("elsewhere/a.out", "1")
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "mine/loop").symlink_to(tmp_path / "mine")
    assert load(tmp_path / "mine") == [(2, 1, "link/a")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "no cases here"),
        ({"README": "hello"}, "no cases here"),
        ({"a.in": "2"}, "a.in: no expected output"),
        ({"a.out": "1"}, "a.out: no input"),
        ({"a.in": "0", "a.out": "0"}, "a.in: line 1: got '0'"),
        ({"a.in": "Output: 2", "a.out": "1"}, "a.in: line 1: got 'Output:'"),
        ({"a.in": "2", "a.out": ""}, "a.out: line 1: got no input"),
        ({"a.in": "2", "a.out": "one"}, "a.out: line 1: got 'one'"),
        ({"a.in": "1\n2", "a.out": "1"}, r"a.in: has 2 value\(s\), but a.out has 1"),
        ({"a.in": "2", "a.out": "1", "a.ans": "2"}, "a.out: disagrees with a.ans"),
    ],
)
def test_broken_folders(write, tmp_path, files, message):
    for name, content in files.items():
        write(name, content)
    with pytest.raises(InputError, match=message):
        load(tmp_path)


def test_the_n_that_are_left_out(table):
    cases = left_out([Case(10, 16, "right"), Case(11, 0, "wrong"), Case(201, 0, "beyond")])
    assert [case[:2] for case in cases] == [(n, table[1][n]) for n in range(1, 201) if n != 10]


def test_leetcodes_reported_inputs_are_shipped():
    """The list is inferred from accepted solutions that hard-code it."""
    reported = {1, 2, 3, 6, 7, 9, 10, 16, 18, 25, 45, 56, 63, 77, 83, 94, 109, 115, 120, 139, 141}
    reported |= {151, 160, 176, 183, 191, 200}
    assert reported <= {case.n for case in load(KIT / "cases")}


def test_the_shipped_answers_are_the_tables(table):
    for case in load(KIT / "cases"):
        assert case.n > 200 or case.expected == table[1][case.n], case.name
