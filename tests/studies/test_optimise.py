import itertools

import pytest

import casino_sim
from casino_sim import InputError, Scenario
from casino_sim.execution import progress
from tests.helpers import agrees, small
from tests.known_best import SCENARIO, profit_and_walk_outs

PER_CARD, CROUPIERS = [cents / 100 for cents in range(150, 351, 10)], range(1, 16)
VARY = {"payouts.per_card": PER_CARD, "staff.croupiers": CROUPIERS}
STAFF = {"staff.croupiers": "1..4"}


@pytest.mark.parametrize("most_walk_outs", [1, 0.03])
@pytest.mark.slow
def test_the_closed_form_optimum_is_found(most_walk_outs):
    """Luck may take a search just past its bound, but seldom, and never with a verdict of met."""
    require = [f"share_walked_out<={most_walk_outs}"] if most_walk_outs < 1 else []
    truths = [profit_and_walk_outs(*point) for point in itertools.product(PER_CARD, CROUPIERS)]
    most = max(profit for profit, walk_outs in truths if walk_outs <= most_walk_outs)
    assert (most < 0.95 * max(truths)[0]) == bool(require)  # So the requirement really binds.
    verdicts_past_the_bound = []
    for seed in range(1, 5 if require else 2):
        scenario = Scenario(SCENARIO | {"seed": seed})
        found = casino_sim.optimise(scenario, VARY, require=require, budget=400, jobs=1).summary
        profit, walk_outs = profit_and_walk_outs(*found["best"]["settings"].values())
        assert profit >= 0.98 * most
        if walk_outs > most_walk_outs:
            verdicts_past_the_bound.append(found["best"]["requirements"][0]["verdict"])
        assert found["seasons_used"] <= 400
        assert found["points_tried"] < len(truths) / 2
        gain = found["best"]["gain"]
        true_gain = profit - profit_and_walk_outs(2, 3)[0]
        assert abs(gain["mean"] - true_gain) < gain["high"] - gain["low"]
    assert verdicts_past_the_bound in ([], ["undecided"])


@pytest.mark.slow
def test_best_yaml_repeats_the_reported_figures_for_any_jobs(cli, folder):
    line = "small.yaml --vary staff.croupiers=1..5 --vary rules=classic,one-pass --budget 60 --json"
    found = cli(f"optimise {line} --jobs 1").json
    assert cli(f"optimize {line} --jobs 2").json == found
    repeated = cli("run reports/small-optimise/best.yaml --json --jobs 1").json
    assert repeated == found["best"]["summary"]
    assert found["best"]["edge_against_expert"]["mean"] < repeated["house_edge"]["mean"]


def test_the_search_never_meets_the_seasons_that_confirm(monkeypatch):
    from casino_sim.studies.optimise import study, trials

    seen = {trials: set(), study: set()}
    for module, seasons in seen.items():

        def noting(points, workers, numbers=None, seasons=seasons, real=module.evaluate, **options):
            seasons.update(numbers or range(1, 1 + max(own.replications for own in points)))
            return real(points, workers, numbers, **options)

        monkeypatch.setattr(module, "evaluate", noting)
    casino_sim.optimise(small(), STAFF, budget=60, jobs=1)
    assert max(seen[study]) < min(seen[trials])


def test_when_nothing_qualifies_it_says_what_binds_and_what_came_nearest(folder):
    require = ["share_walked_out<=0.01%", "profit_per_night>=-$1,000"]
    result = casino_sim.optimise(
        small(), {"staff.croupiers": [1, 2]}, require=require, budget=80, jobs=1
    )
    assert result.summary["best"] is None
    assert result.summary["binding"] == ["share_walked_out"]
    assert result.summary["nearest"]["settings"] == {"staff.croupiers": 2}
    assert "The nearest is 2 croupiers, where the share who walk out is" in " ".join(
        str(result).split()
    )
    result.save("out")
    assert not (folder / "out/best.yaml").exists()


def test_a_requirement_is_met_only_when_its_interval_says_so():
    rich = small({"house.bankroll": 10**6, "nights": 1})
    verdicts = [
        casino_sim.optimise(
            rich, STAFF, require="ruin_probability<=5%", budget=budget, jobs=1
        ).summary["best"]["requirements"][0]["verdict"]
        for budget in (60, 300)
    ]
    assert verdicts == ["undecided", "met"]


def test_it_names_edges_and_ties_and_never_recommends_stopping_short():
    vary = {"payouts.jackpot": [0, 100, 300, 400], "house.bankroll": [1000, 2000]}
    found = casino_sim.optimise(
        small({"gamblers.regular.share": 90}), vary, budget=80, jobs=1
    ).summary
    assert found["best"]["settings"]["payouts.jackpot"] == 300
    assert found["best"]["at_edge"] == ["house.bankroll"]
    assert found["ties"][0]["settings"]["payouts.jackpot"] == 300
    assert not any("a wider one" in warning for warning in found["warnings"])  # It has no effect.
    assert any("have no elasticity" in warning for warning in found["warnings"])


def words(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize(("least", "at_edge"), [(0, []), (1, ["staff.croupiers"])])
def test_a_wider_range_is_not_suggested_at_a_natural_limit(least, at_edge):
    dear = small({"staff.wage_per_hour": 5000})
    found = casino_sim.optimise(dear, {"staff.croupiers": [least, 3]}, budget=24, jobs=1)
    assert found.summary["best"]["settings"] == {"staff.croupiers": least}
    assert found.summary["best"]["at_edge"] == at_edge
    assert ("a wider one may do better" in words(found)) == bool(at_edge)


@pytest.mark.parametrize(
    ("wages", "said"),
    [([1.25, 9], "That is the scenario as given."), ([8, 9], "as given, which does better.")],
)
def test_it_never_says_to_choose_what_is_no_better_than_as_given(wages, said):
    found = words(casino_sim.optimise(small(), {"staff.wage_per_hour": wages}, budget=48, jobs=1))
    assert said in found
    assert "Choose" not in found


def test_a_point_not_shown_to_qualify_is_not_one_to_choose():
    rich = small({"house.bankroll": 10**6, "nights": 1})
    vary = {"staff.wage_per_hour": [0, 1]}
    found = casino_sim.optimise(rich, vary, require="ruin_probability<=5%", budget=48, jobs=1)
    assert found.summary["best"]["gain"]["low"] > 0
    assert "It is not shown to meet the requirements." in words(found)
    assert "Choose" not in words(found)


def test_it_prefers_a_point_shown_to_qualify_and_says_what_that_costs():
    scenario = Scenario(SCENARIO | {"nights": 2}).with_settings({"staff.wage_per_hour": 60})
    bound = profit_and_walk_outs(2, 5)[1] + 0.008  # So five qualify, but only just.
    found = casino_sim.optimise(
        scenario,
        {"staff.croupiers": [5, 6]},
        require=f"share_walked_out<={bound}",
        budget=80,
        jobs=1,
    )
    best = found.summary["best"]
    assert best["settings"] == {"staff.croupiers": 6}
    assert best["requirements"][0]["verdict"] == "met"
    assert best["caution"]["settings"] == {"staff.croupiers": 5}
    dearer = 40 * 8  # Than the formula's wage, for a night.
    cost = profit_and_walk_outs(2, 5)[0] - profit_and_walk_outs(2, 6)[0] + dearer
    assert agrees(best["caution"]["cost"], cost, widest=cost / 2)
    assert "Caution costs $" in words(found)
    assert found.summary["seasons_used"] <= 80


def test_it_names_the_weekday_and_hour_that_a_pooled_requirement_hides():
    week = small(
        {
            "nights": 7,
            "first_night": "thursday",
            "arrivals.per_hour": {"20:00": 3, "22:00": 6, "23:00": 3},
            "calendar": {"saturday": {"arrivals": {"scale": 4}}},
            "gamblers.tourist.quit": {"max_decks": 1},
            "gamblers.regular.share": 0,
        }
    )
    found = casino_sim.optimise(
        week, {"staff.croupiers": [2]}, require="share_waited<=15%", budget=40, jobs=1
    )
    [required] = found.summary["best"]["requirements"]
    assert required["verdict"] == "met"
    assert [(each["weekday"], each["hour"]) for each in required["worst"]] == [
        ("saturday", None),
        ("saturday", "22:00"),
    ]
    assert required["worst"][1]["verdict"] == "not met"
    assert "on Saturday from 22:00 to 23:00" in found.summary["warnings"][0]


@pytest.mark.slow
@pytest.mark.parametrize(("per_card", "warning"), [(5, None), (5.47, "may beat"), (7, "beats")])
def test_the_edge_against_expert_is_sharp_and_warned_of_unless_positive(per_card, warning):
    scenario = small({"rules": "one-pass", "payouts.per_card": per_card})
    found = casino_sim.optimise(scenario, {"staff.croupiers": [2]}, budget=16, jobs=1).summary
    edge = found["best"]["edge_against_expert"]
    assert edge["high"] - edge["low"] < 0.02
    said = [each.split(" these")[0] for each in found["warnings"] if "expert" in each]
    assert said == ([f"An expert {warning}"] if warning else [])


def test_any_figure_can_be_minimised():
    figure = "walked_out_by_cause.patience"
    found = casino_sim.optimise(
        small(), {"staff.croupiers": [1, 2, 4]}, minimise=figure, budget=60, jobs=1
    )
    assert found.summary["best"]["settings"] == {"staff.croupiers": 4}
    assert found.summary["best"]["gain"]["mean"] < 0


def test_an_interruption_leaves_the_best_so_far_marked_as_unconfirmed(cli, monkeypatch):
    from casino_sim.cli import delivery, interrupts

    def advance(self, steps):
        if self.findings:
            raise interrupts.Interrupted

    monkeypatch.setattr(delivery.Bar, "advance", advance)
    monkeypatch.setattr(interrupts, "leave", lambda: exit(130))
    stopped = cli("optimise small.yaml --vary staff.croupiers=1..9 --jobs 1")
    assert stopped.status == 130
    assert "Unconfirmed: the best so far is" in stopped.out


class NoWork(progress.Listener):
    def begin(self, label, total):
        pytest.fail("work began before the input was checked")


@pytest.mark.parametrize(
    ("vary", "options", "cause"),
    [
        ({"staff.croupier": [1, 2]}, {}, "did you mean 'croupiers'"),
        ({"staff.croupiers": [1, 2, -3]}, {}, "staff.croupiers"),
        ({"seed": [1, 2]}, {}, "changes the luck"),
        ({"payouts.jackpot": [10, 20]}, {}, "51 cards would pay more"),
        ({f"payouts.bonus.{n}": [1] for n in range(1, 10)}, {}, "1 to 8 different keys"),
        (STAFF, {"require": "ruin<=5%"}, "ruin_probability"),
        (STAFF, {"require": "ruin_probability<=5"}, "write 5%"),
        (STAFF, {"require": "profit_per_night>=5%"}, "not a percentage"),
        (STAFF, {"require": "ruin_probability"}, "in quotes"),
        (STAFF, {"maximise": "house_edge", "minimise": "utilisation"}, "not both"),
        (STAFF, {"budget": 3}, "budget: 3"),
    ],
)
def test_bad_input_is_refused_before_any_work(vary, options, cause):
    with progress.reporting_to(NoWork()), pytest.raises(InputError, match=cause):
        casino_sim.optimise(small(), vary, **options)


@pytest.fixture
def few_deals(monkeypatch):
    from casino_sim.studies.optimise import opponents

    monkeypatch.setattr(opponents, "_ENOUGH_DEALS", 2000)  # An edge not required gets a quarter.


@pytest.mark.usefixtures("few_deals")
@pytest.mark.parametrize(("opponent", "most"), [("expert", 4), ("advantage", 4), ("ceiling", 3)])
def test_an_edge_can_be_required_against_a_player_who_is_not_in_the_crowd(opponent, most):
    figure = f"edge_against_{opponent}"
    result = casino_sim.optimise(
        small({"rules": "one-pass", "payouts.jackpot": 260}),
        {"payouts.per_card": "2..5"},
        require=f"{figure}>=16%",
        minimise="house_edge",
        budget=40,
        jobs=1,
    )
    best = result.summary["best"]
    [judged] = best["requirements"]
    assert best["settings"] == {"payouts.per_card": most}
    assert (judged["figure"], judged["verdict"]) == (figure, "met")
    assert judged["estimate"]["mean"] < best["summary"]["house_edge"]["mean"]
    edges = {row["payouts.per_card"]: row[figure] for row in result.tables["optimise"]}
    assert edges[2] > edges[most] > 0.16 > edges[5]
    result.plot("risk")


@pytest.mark.usefixtures("few_deals")
def test_an_edge_met_only_against_the_crowd_gets_a_warning():
    found = casino_sim.optimise(
        small({"rules": "one-pass", "payouts.per_card": 4.5, "replications": 30}),
        STAFF,
        require="house_edge>=22%",
        budget=60,
        jobs=1,
    ).summary
    assert "is for this crowd. Against an expert it is" in " ".join(found["warnings"])
