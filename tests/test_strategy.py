"""The strategy wins with exactly the answer, and nothing wins with less."""

import pytest

from guess375.play import ADVERSARY, Game, secret_host
from guess375.strategy import Guess, best_guess, cost, dearest_line


def play_perfectly(n, host):
    game, guesses = Game(n, host), []
    while not (game.won or game.lost):
        guesses.append(best_guess(game.lo, game.hi).k)
        game.guess(guesses[-1])
    assert game.won and not game.slips
    return guesses


def test_the_cost_of_every_range_in_both_tables(table):
    for hi in range(1, 201):
        assert [cost(lo, hi) for lo in range(1, hi + 2)] == [row[hi] for row in table[1 : hi + 2]]
    assert (cost(999, 1000), cost(998, 1000), cost(200, 201)) == (999, 999, 200)


def test_the_strategy_finds_every_secret_and_its_worst_is_the_answer(table):
    for n in range(1, 201):
        plays = [play_perfectly(n, secret_host(secret)) for secret in range(1, n + 1)]
        assert [guesses[-1] for guesses in plays] == list(range(1, n + 1))
        assert max(sum(guesses[:-1]) for guesses in plays) == table[1][n], n


def test_the_adversary_plays_the_dearest_line(table):
    for n in range(1, 201):
        guesses = play_perfectly(n, ADVERSARY)
        assert guesses == [guess.k for guess in dearest_line(1, n)]
        assert sum(guesses[:-1]) == table[1][n], n


@pytest.mark.parametrize("n", range(2, 15))
def test_no_guesses_beat_the_adversary_with_a_dollar_less(table, n):
    def can_win(money, guesses=()):
        game = Game(n, ADVERSARY)
        game.money = money
        for k in guesses:
            game.guess(k)
        assert game.lo <= game.hi  # the replies never contradict each other
        if game.won or game.lost:
            return game.won
        return any(can_win(money, (*guesses, k)) for k in range(game.lo, game.hi + 1))

    assert can_win(table[1][n]) and not can_win(table[1][n] - 1)


def test_ties_go_to_the_highest_guess(table):
    for hi in range(2, 101):
        for lo in range(1, hi):
            needs = {k: k + max(table[lo][k - 1], table[k + 1][hi]) for k in range(lo, hi + 1)}
            highest = max(k for k in needs if needs[k] == table[lo][hi])
            assert best_guess(lo, hi).k == highest, (lo, hi)


def test_first_guesses_that_tutorials_get_wrong():
    assert [Guess(1, 10, k).needs for k in range(1, 11)] == [17, 18, 19, 20, 21, 22, 16, 18, 21, 24]
    assert Guess(1, 4, 1).needs == Guess(1, 4, 3).needs == 4


def test_the_hosts_replies():
    assert [secret_host(6)(Guess(1, 10, k)) for k in (7, 5, 6)] == ["lower", "higher", "right"]
    assert [*map(Game(10, ADVERSARY).guess, (7, 9, 8))] == ["higher", "lower", "right"]
