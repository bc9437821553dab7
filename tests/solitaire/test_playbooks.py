"""The kernel that plays playbooks, against a plain reading of their words."""

import random

import numpy as np
import pytest
from hypothesis import given, settings

from casino_sim.plugins.players import CompiledPlayer
from casino_sim.solitaire.cards import Deal, parse_deck
from casino_sim.solitaire.playbooks import SHIPPED
from casino_sim.solitaire.playbooks.edits import Editor
from casino_sim.solitaire.playbooks.files import parse_playbook, playbook_text, shipped
from casino_sim.solitaire.playbooks.rivals import play_rivals
from casino_sim.solitaire.playbooks.vocabulary import Condition, Line, Order, Source, Target
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.strategies.registry import by_book
from tests.helpers import DEALS
from tests.playbook_referee import play_playbook
from tests.referee import replayed, shuffled
from tests.solitaire.variants import ANY_RULES

PART = Line(Source.PART, Target.TABLEAU)


def random_playbook(luck):
    """Most end with lines that allow anything, so that their games go far."""
    lines = []
    while len(lines) < 8:
        when, unless = (frozenset(luck.sample(list(Condition), luck.randint(0, 2))) for _ in "ab")
        play, to, first = (luck.choice(list(kind)) for kind in (Source, Target, Order))
        line = Line(play, to, when, unless, first)
        lines += [] if line.obstacle else [line]
    endings = [PART, *shipped("greedy")]
    return tuple(dict.fromkeys(lines + luck.sample(endings, luck.choice([0, 2, 3, 3]))))


def played(rules, playbook, deal):
    player = CompiledPlayer(rules, lambda _: by_book(playbook))
    player.play(deal)
    return player.dealer.played()


@pytest.mark.parametrize("preset", PRESETS)
def test_the_kernel_agrees_with_a_plain_reading_on_random_playbooks(preset):
    rules = PRESETS[preset]
    luck = random.Random(preset)
    for deal in range(60):
        playbook = random_playbook(luck)
        game = played(rules, playbook, Deal(deal))
        assert game.moves == play_playbook(rules, deal, playbook).log
        assert game.ending != "called"


@settings(max_examples=200)
@given(rules=ANY_RULES, deal=DEALS)
def test_they_agree_under_any_settings(rules, deal):
    playbook = random_playbook(random.Random(deal))
    assert played(rules, playbook, Deal(deal)).moves == play_playbook(rules, deal, playbook).log


@pytest.mark.parametrize("word", Condition, ids=lambda word: word.spelling)
def test_each_condition_decides_some_moves_and_as_it_is_read(word):
    games = {}
    for key in ("when", "unless"):
        first = Line(Source.ANY, Target.ANYWHERE, **{key: frozenset({word})})
        playbook = (first, Line(Source.WASTE, Target.TABLEAU), PART, *shipped("greedy"))
        cases = [(PRESETS[x], deal) for x in ("classic", "vegas-three") for deal in range(8)]
        games[key] = [played(rules, playbook, Deal(deal)).moves for rules, deal in cases]
        assert games[key] == [play_playbook(*case, playbook).log for case in cases]
    assert games["when"] != games["unless"]


@pytest.mark.parametrize("preset", PRESETS)
def test_no_playbook_sees_a_hidden_card(preset):
    rules = PRESETS[preset]
    luck = random.Random(preset)
    for deal in range(25):
        playbook = random_playbook(luck)
        game = played(rules, playbook, Deal(deal))
        cut = luck.randrange(min(len(game.moves), 25))
        seen = replayed(rules, game.deck, game.moves[:cut]).seen
        hidden = [card for card in shuffled(deal) if card not in seen]
        luck.shuffle(hidden)
        deck = " ".join(card if card in seen else hidden.pop() for card in shuffled(deal))
        other = played(rules, playbook, Deal(deal, parse_deck(deck)))
        assert other.moves[: cut + 1] == game.moves[: cut + 1]


@pytest.mark.parametrize("preset", ["klondike", "chameleon", "open-runs"])
def test_a_playbook_that_splits_piles_but_sends_nothing_up_still_ends(preset):
    playbook = (PART, Line(Source.ANY, Target.TABLEAU))
    games = [played(PRESETS[preset], playbook, Deal(deal)) for deal in range(300)]
    assert max(len(game.moves) for game in games) < 500


@pytest.mark.parametrize("preset", ["classic", "selective", "chameleon", "vegas-three"])
def test_a_rival_places_what_it_would_playing_alone(preset):
    rules = PRESETS[preset]
    playbook = random_playbook(random.Random(1))
    editor = Editor(rules, seed=1)
    edits = [editor.draw(playbook, most_lines=len(playbook) + count % 2) for count in range(60)]
    cards, games = play_rivals(range(40), rules, playbook, edits)
    books = [*(edit.applied_to(playbook) for edit in edits), playbook]
    players = [CompiledPlayer(rules, lambda _, book=book: by_book(book)) for book in books]
    alone = [[player.play_number(deal)[0] for player in players] for deal in range(40)]
    assert np.array_equal(cards, alone)
    assert 40 < games < cards.size / 2


def test_a_playbook_that_is_written_reads_back_the_same():
    luck = random.Random(0)
    books = [shipped(path.stem) for path in SHIPPED.iterdir()]
    for playbook in [(), *books, *(random_playbook(luck) for _ in range(20))]:
        for preset in ("classic", "vegas"):
            assert parse_playbook(playbook_text(playbook, PRESETS[preset]), "") == playbook
