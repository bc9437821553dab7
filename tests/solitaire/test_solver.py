import random
from collections import Counter
from dataclasses import replace

import pytest

import casino_sim
from casino_sim.solitaire.cards import CARD_NAMES, Deal
from casino_sim.solitaire.rules import PRESETS, Rules
from casino_sim.solitaire.search.best_first import OUT_OF_BUDGET
from casino_sim.solitaire.search.solver import Solver
from tests.helpers import DATA, slowly, small
from tests.referee import FRESH_DECK, Referee, most_cards, replayed
from tests.solitaire.variants import KLONDIKES, random_rules

MAIN_PRESETS = ["classic", "one-pass"]
OTHER_PRESETS = [name for name in PRESETS if name not in MAIN_PRESETS]


def small_rules(luck):
    face_down = luck.random() < 0.5
    spaces = ["reserve-then-waste", "reserve-then-any", "free", *["kings"] * (1 + 2 * face_down)]
    return Rules(
        reserve=0,
        base="aces",
        face_down=face_down,
        piles=luck.choice([1, 2, 2, 3, 3, 4]) + face_down,
        draw=luck.choice([1, 1, 2, 3, 3, 4]),
        passes=luck.choice([1, 2, 3, "unlimited", "unlimited"]),
        build=luck.choice(["alternate", "alternate", "any", "suit"]),
        moves=luck.choice(["whole-pile", "any-run"]),
        spaces=luck.choice(spaces),
    )


def endgame(rules, luck, size):
    """A position with aces as the base and `size` cards left."""
    game = Referee(rules, FRESH_DECK)
    left = Counter(luck.choices("CDHS", k=size))
    game.base = "A"
    cards = [card for card in FRESH_DECK if game.height(card) >= max(13 - left[card[1]], 1)]
    game.placed = [card for card in FRESH_DECK if card not in cards]
    luck.shuffle(cards)
    game.piles = [[cards.pop()] for _ in range(rules.piles)]
    game.face_down = [
        [
            cards.pop()
            for _ in range(min(luck.randint(pile // 2, pile), len(cards)) * rules.face_down)
        ]
        for pile in range(rules.piles)
    ]
    for card in list(cards):
        pile = luck.choice(game.piles)
        if game.fits(card, pile[-1]):
            pile.append(card)
            cards.remove(card)
    in_reserve = 0 if rules.face_down or rules.spaces == "kings" else luck.randint(0, len(cards))
    in_waste = luck.randint(in_reserve, len(cards))
    game.reserve = cards[:in_reserve]
    game.waste = cards[in_reserve:in_waste]
    game.stock = cards[in_waste:]
    return game


def put_on_table(game, dealer):
    def mask(cards):
        return sum(1 << CARD_NAMES.index(card) for card in cards)

    record = dealer.tables[0]["game"]
    talon = game.waste + game.stock
    layout = record["layout"]
    position = record["position"]
    record["moves"] = 0
    record["ending"] = 0
    record["idle_passes"] = 0
    position["redeals"] = 0
    layout["reserve"][: len(game.reserve)] = [CARD_NAMES.index(card) for card in game.reserve]
    for pile, under in enumerate(game.face_down):
        layout["under"][pile] = mask(under)
        for slot, card in enumerate(under, sum(range(pile))):
            layout["reserve"][slot] = CARD_NAMES.index(card)
    layout["talon_size"] = len(talon)
    for slot, card in enumerate(talon):
        layout["talon"][slot] = CARD_NAMES.index(card)
        layout["slot"][CARD_NAMES.index(card)] = slot
        layout["before"][slot + 1] = mask(talon[: slot + 1])
    position["piles"][: len(game.piles)] = [mask(pile) for pile in game.piles]
    position["placed"] = mask(game.placed)
    position["talon"] = mask(talon)
    position["cursor"] = len(game.waste)
    position["reserve"] = len(game.reserve)


def check_against_unpruned(rules, luck, size, most_positions=None):
    game = endgame(rules, luck, size)
    solver = Solver(rules, 100_000, warm_up=0)  # Or these would end before dead ends are sought.
    if (best := most_cards(game.copy(), most_positions)) is None:
        return None
    for win_only in (True, False):
        put_on_table(game, solver.dealer)
        assert solver.search(win_only, 100_000)[0] != OUT_OF_BUDGET
        line = solver.dealer.played()
        referee = game.copy()
        for move in line.moves:
            referee.play(move)
        assert len(referee.placed) == line.cards
        assert (line.cards == 52) == (best == 52)
        assert win_only or line.cards == best
    return best


@pytest.mark.parametrize("preset", [*MAIN_PRESETS, *slowly(*OTHER_PRESETS, *range(6))])
def test_pruning_loses_nothing_for_either_goal(preset):
    luck = random.Random(preset)
    results = []
    for _ in range(300):
        if preset in PRESETS:
            piles = luck.randint(3, 5) if preset in KLONDIKES else luck.randint(1, 3)
            rules = replace(PRESETS[preset], piles=piles, base="aces")
        else:
            rules = small_rules(luck)
        size = 17 if rules.face_down else 22 - 2 * rules.piles
        # Under the freest mixes of settings, one endgame could take the referee many minutes.
        most_positions = None if preset in PRESETS else 10_000
        results.append(check_against_unpruned(rules, luck, size, most_positions))
    assert results.count(None) < 30
    assert 25 < results.count(52) < 275 - results.count(None)  # Both verdicts were put to the test.


def solved_with_and_without_dead_ends(rules, deals, most_cards, budget):
    seeking = Solver(rules, budget, warm_up=0)
    blind = Solver(rules, budget, warm_up=budget)
    pairs = []
    for deal in map(Deal, deals):
        ours = seeking.solve(deal, most_cards)
        plain = blind.solve(deal, most_cards)
        assert len(replayed(rules, ours.line.deck, ours.line.moves).placed) == ours.line.cards
        if plain.proven:
            assert (ours.verdict, ours.proven) == (plain.verdict, True)
            assert not most_cards or ours.line.cards == plain.line.cards
            pairs.append((ours, plain))
    return pairs


@pytest.mark.parametrize("preset", ["classic", "open-runs", "rainbow", "one-pass"])
def test_dead_ends_spare_most_positions_of_lost_deals(preset):
    pairs = solved_with_and_without_dead_ends(PRESETS[preset], range(25), False, 20_000)
    lost = [(ours.nodes, plain.nodes) for ours, plain in pairs if plain.verdict == "lost"]
    with_them, without = map(sum, zip(*lost, strict=True))
    assert 2 * with_them < without


@pytest.mark.slow
def test_dead_ends_change_no_answer_on_whole_deals_under_any_rules():
    luck = random.Random(0)
    verdicts = Counter()
    for number in range(400):
        rules = random_rules(luck)
        deals = range(3 * number, 3 * number + 3)
        pairs = solved_with_and_without_dead_ends(rules, deals, number % 2 == 0, 5000)
        verdicts.update(plain.verdict for _, plain in pairs)
    assert min(verdicts["won"], verdicts["lost"]) > 100


def test_no_position_is_stored_twice_as_the_table_grows():
    solver = Solver(Rules(), 30_000, warm_up=30_000)
    solver.dealer.deal(Deal(2))
    result, size = solver.search(True, 30_000)
    assert result == OUT_OF_BUDGET
    assert len({node.tobytes() for node in solver._nodes["packed"][1:size]}) == size - 1


@pytest.mark.parametrize("preset", ["classic", "open-runs", "chameleon", "superior", "klondike"])
def test_no_verdict_contradicts_another_solver(preset):
    path = DATA / f"{preset}.tsv"
    theirs = [line.split("\t")[1] for line in path.read_text().splitlines()[1:]]
    result = casino_sim.solve(small({"rules": preset}), decks=path, budget=150_000, jobs=1).summary
    agreed = 0
    for game, verdict in zip(result["games"], theirs, strict=True):
        assert {game["verdict"], verdict} != {"won", "lost"}
        assert len(replayed(PRESETS[preset], game["deck"], game["moves"]).placed) == game["cards"]
        assert (game["cards"] == 52) == (game["verdict"] == "won")
        agreed += game["verdict"] == verdict != "unknown"
    assert agreed >= 0.85 * sum(verdict != "unknown" for verdict in theirs)


@pytest.mark.parametrize("preset", ["vegas-three", *slowly("vegas")])
def test_the_most_cards_are_those_of_another_search(preset):
    path = DATA / f"{preset}.tsv"
    theirs = [line.split("\t")[1] for line in path.read_text().splitlines()[1:]]
    result = casino_sim.solve(small({"rules": preset}), decks=path, goal="cards", jobs=1).summary
    for game, most in zip(result["games"], theirs, strict=True):
        assert game["proven"]
        assert most in (str(game["cards"]), "unknown")
        assert len(replayed(PRESETS[preset], game["deck"], game["moves"]).placed) == game["cards"]


@pytest.mark.parametrize("preset", [*MAIN_PRESETS, *slowly(*OTHER_PRESETS)])
def test_no_player_places_more_than_the_proven_most(preset):
    scenario = small({"rules": preset})
    solver = Solver(PRESETS[preset], 50_000)
    solutions = {deal: solver.solve(Deal(deal), most_cards=True) for deal in range(20)}
    assert any(solution.proven for solution in solutions.values())
    for deal, solution in solutions.items():
        line = solution.line
        assert len(replayed(PRESETS[preset], line.deck, line.moves).placed) == line.cards
        [game] = casino_sim.replay("expert,effort=low", scenario, deal=deal).summary["games"]
        assert not solution.proven or game["cards"] <= line.cards


def test_unknown_deals_widen_the_bounds_and_count_at_the_top_payout():
    result = casino_sim.solve(deals=40, first_deal=2, goal="cards", budget=300, jobs=1).summary
    assert result["unknown"] > 0
    assert result["won"] + result["lost"] + result["unknown"] == 40
    assert result["winnable"]["at_least"] == result["won"] / 40
    assert result["winnable"]["at_most"] == (40 - result["lost"]) / 40
    solver = Solver(Rules(), 300)
    solutions = [solver.solve(Deal(deal), most_cards=True) for deal in range(40)]
    pays = [5 * s.line.cards if s.proven and s.verdict == "lost" else 500 for s in solutions]
    assert result["house_edge_floor"]["mean"] == pytest.approx(1 - sum(pays) / 40 / 50)


def test_a_jackpot_below_51_cards_is_warned_of():
    scenario = small({"payouts.jackpot": 100})
    result = casino_sim.solve(scenario, deal=18, goal="cards", budget=50_000).summary
    assert result["won"] == 1
    assert result["house_edge_floor"]["mean"] == pytest.approx(1 - 255 / 50)
    assert "stop short at 51" in result["warnings"][0]


def test_results_do_not_depend_on_jobs():
    one, two = (casino_sim.solve(deals=30, budget=5000, jobs=jobs).summary for jobs in (1, 2))
    assert one == two
