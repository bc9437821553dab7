import pytest

from tests.calibration.counting import CASES, is_too_seldom, tally

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::UserWarning")]


@pytest.mark.parametrize(
    "case", CASES, ids=lambda case: f"{case.__module__.rpartition('.')[2]}-{case.__name__}"
)
def test_no_claim_holds_less_often_than_chance_allows(case):
    outcomes = tally(case, range(30))
    assert outcomes
    assert [claim for claim, held in outcomes.items() if is_too_seldom(held)] == []
