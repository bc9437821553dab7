import pytest

import casino_sim


def test_the_return_table_adds_up():
    [sheet] = casino_sim.odds("greedy", deals=5000, jobs=1).summary["strategies"]
    rows = sheet["return_table"]
    assert len(sheet["histogram"]) == 53
    assert sum(sheet["histogram"]) == sheet["deals"] == 5000
    assert sum(row["share_of_return"] for row in rows) == pytest.approx(1)
    paid = sum(row["probability"]["mean"] * row["pays"] for row in rows)
    assert sheet["return_to_player"]["mean"] == pytest.approx(paid / 50)
    assert sheet["house_edge"]["mean"] == pytest.approx(1 - paid / 50)
    assert sheet["chance_to_lose"]["mean"] == sum(sheet["histogram"][:10]) / 5000
    assert sheet["chance_to_break_even"]["mean"] == sheet["histogram"][10] / 5000
    squares = sum(row["deals"] * (row["pays"] - paid) ** 2 for row in rows)
    assert sheet["sd_per_deck"] == pytest.approx((squares / 4999) ** 0.5)


def test_strategies_are_ranked_with_ties_and_telling_deals():
    summary = casino_sim.odds(["casual", "greedy", "casual,attention=1"], deals=2000).summary
    assert summary["strategies"][2]["name"] == "casual,attention=1"
    assert [each["rank"] for each in summary["strategies"]] == [3, 1, 1]
    assert [pair["tie"] for pair in summary["comparisons"]] == [False, False, True]
    pair = summary["comparisons"][0]
    for gap in pair["first_did_best_on"] + pair["second_did_best_on"]:
        for side in ("first", "second"):
            [game] = casino_sim.replay(pair[side], deal=gap["deal"]).summary["games"]
            assert game["cards"] == gap[f"{side}_cards"]
    assert pair["first_did_best_on"][0]["first_cards"] == 52


def test_the_headline_the_ranks_and_the_table_give_one_verdict_for_each_pair():
    first, second, third = (f"casual,attention={attention}" for attention in (0.56, 0.53, 0.5))
    chain = {(first, second): True, (second, third): True, (first, third): False}
    for start in range(0, 400_000, 4000):  # Until neighbours tie, but the first beats the last.
        result = casino_sim.odds([first, second, third], deals=4000, first_deal=start, jobs=1)
        pairs = result.summary["comparisons"]
        if {(pair["first"], pair["second"]): pair["tie"] for pair in pairs} == chain:
            break
    assert [each["rank"] for each in result.summary["strategies"]] == [1, 1, 2]
    text = " ".join(str(result).split())
    assert f"ties for the most with {second}." in text
    assert f"{first} beats {third}" in text


def test_a_ranking_allows_for_every_pair():
    def width(*others):
        found = casino_sim.odds(["greedy", "tips", *others], deals=2000, jobs=1).summary
        gap = found["comparisons"][0]["payout_difference"]
        return gap["high"] - gap["low"]

    assert width("casual") / width() == pytest.approx(2.394 / 1.960, rel=0.002)
