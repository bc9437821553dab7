"""Ledgers as houses write them, and whether their decks were paid rightly."""

# Each ledger is on one line.
# ruff: noqa: E501

import pytest

from casino_sim import InputError
from casino_sim.scenario.ledger.reading import read_ledger
from casino_sim.scenario.scenario import source_of
from casino_sim.studies.audit.payments import check_payments
from tests.helpers import small
from tests.ledgers import as_a_house_writes, decks_of, keeping, save

GAMES = {"games": {"quick": {"rules": "one-pass"}, "double": {"stake": 2}}}


def settings_of(changes=None):
    return source_of(small({"house.closes": "04:00"} | (changes or {}))).validate()


@pytest.fixture
def read(tmp_path):
    """Reads a text in which ` / ` ends a line."""

    def read(text, changes=None, **named):
        (tmp_path / "books.csv").write_text(text.replace(" / ", "\n"), "utf-8-sig")
        return read_ledger(tmp_path / "books.csv", settings_of(changes), named)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "date,time,player,cards,paid / 1894-08-13,23:50,Al,4,20 / 1894-08-14,00:10,AL,52,1500 / 1894-08-14,20:05,Bo,3,15",
        "Books /  / Night;Time;Player ID;Name;Cards placed;Amount paid / 13.08.1894;23:50;1;x;4;20,00 / ;00:10;1;x;52;1.500,00 / 14.08.1894;20:05;2;x;3;15,00 / Total;;;;59;1.535,00",
        'Timestamp,Patron,Cards,Payout / 8/13/1894 11:50 PM,Al,4,$20 / 8/14/1894 12:10 AM,Al,52,"$1,500.00" / # checked / 8/14/1894 8:05 PM,Bo,3.0,$15',
        "Day\tDate\tWhen\tMember\tPlaced\tPrize / Mon\t13 Aug 1894\t23:50:00\tAl\t4\t20 / Mon\t13 Aug 1894\t00:10:00\tAl\t52\t1500 / Tue\t14 Aug 1894\t20:05:00\tBo\t3\t15",
        "night,gambler,start_minute,cards,payout,person / 1,7,230,4,20,5 / 1,8,250.0,52,1500,5 / 2,7,5,3,15,9",
        "time,Game No,Guest,Cards,Paid / 23:50,1,Al,4,20 / 00:10,2,Al,52,1500 / 20:05,3,Bo,3,15",
    ],
    ids=range(6),
)  # fmt: skip
def test_a_ledger_in_any_ordinary_form_gives_the_same_decks(read, text):
    ledger = read(text)
    found = [ledger.times.nights, ledger.times.starts, ledger.persons, ledger.cards, ledger.paid]
    assert [each.tolist() for each in found] == [
        [1, 1, 2], [230, 250, 5], [0, 0, 1], [4, 52, 3], [2000, 150000, 1500],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,cards / Al,4", "no header with a column of times.*`column` time=HEADING"),
        ("time,player,score / 20:00,Al,4", "`column` cards=HEADING or `column` paid=HEADING"),
        ("time,cards", "no rows"),
        ("time,cards / 20:00,4 / late,4", "books.csv:3: time: 'late' is not a time"),
        ("time,cards / 20:00,4 / ,4", "books.csv:3: time: '' is not a time"),
        ("time,cards / 20:00,53", "books.csv:2: cards: .* 0 to 52"),
        ("time,cards,paid / 20:00,4,20 / 20:05,,20", "books.csv:3: cards: has no value"),
        ("time,paid / 20:00,-30", "books.csv:2: paid: .* is negative"),
        ("time,paid / 20:00,1,500", "books.csv:2: the row has more cells than the header"),
        ("time;paid / 20:00;1.500", "could mean 1.5 or 1500"),
        ("time,game,cards / 20:00,main,4 / 20:01,mian,4", "books.csv:3: game: .*did you mean 'main'"),
        ("date,time,cards / ,20:00,4 / 1894-08-13,20:05,4", "books.csv:2: the first row has no date"),
        ("date,time,cards / Gala,20:00,4", "cannot all be read"),
        ("start_minute,cards / nan,4", "not a finite number"),
        ('time,player,cards / 20:05,"Al,4 / 20:10,Bo,4 / 20:15,Cy",4', "line 2 runs on"),
    ],
    ids=lambda value: value[:30],
)  # fmt: skip
def test_a_ledger_that_cannot_be_read_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_date_that_could_be_two_is_refused_only_where_the_weekday_matters(read):
    text = "date,time,cards / 03/08/1894,20:00,4"
    assert "could be 1894-08-03 or 1894-03-08" in read(text).account
    with pytest.raises(InputError, match="could be 1894-08-03 or 1894-03-08"):
        read(text, {"calendar.sunday": "closed"})


@pytest.mark.parametrize(("first", "place"), [(0, 1), (3, 3), (901, 5)])
def test_numbered_nights_keep_their_weekdays_but_not_the_weeks_before(read, first, place):
    nights = read(f"night,time,cards / {first},20:00,4 / {first + 2},20:00,4").times.nights
    assert nights.tolist() == [place, place + 2]


def test_a_column_can_be_named_or_ruled_out(read):
    ledger = read("At,Paid,Got / 20:00,50,20", paid="got", price="Paid", time="at")
    assert (ledger.prices.tolist(), ledger.paid.tolist()) == ([5000], [2000])
    assert read("time,name,cards / 20:00,Al,4", person="none").unused_columns == ["name"]


def mispaid(ledger, changes=None):
    return [
        tuple(vars(row).values()) for row in check_payments(ledger, settings_of(changes)).mispaid
    ]


def test_each_row_that_the_paytable_does_not_bear_out_is_named(read):
    text = "Title / time,cards,paid / 20:00,4,20 /  / 20:01,4,25 / 20:02,52,260 / 20:03,3,"
    assert mispaid(read(text)) == [(5, 25, 20), (6, 260, 500), (7, 0, 15)]
    assert mispaid(read("time,paid / 20:00,20 / 20:01,21 / 20:02,500")) == [(3, 21, None)]


def test_a_price_or_a_payout_may_tell_the_game(read):
    changes = GAMES | {"gamblers.regular.games": ["main", "double"]}
    settings = settings_of(changes)
    for text in (
        "time,price,cards / 20:00,100,4 / 20:01,50,4",
        "time,cards,paid / 20:00,4,40 / 20:01,4,20",
    ):
        found = check_payments(read(text, changes), settings)
        assert (found.decks["game"].tolist(), found.in_doubt) == ([2, 0], 0)
    changes = GAMES | {"gamblers.regular.game": "quick"}
    assert check_payments(read("time,cards / 20:00,4", changes), settings_of(changes)).in_doubt == 1
    [warning] = check_payments(read("time,price,cards / 20:00,45,4"), settings_of()).warnings
    assert "(line 2)" in warning


@pytest.mark.parametrize(
    "columns", ["date time end cards paid", "date time cards paid", "date time paid"]
)
def test_a_progressive_jackpot_is_checked_against_the_decks_sold(tmp_path, columns):
    changes = {"payouts.progressive": "3.3%", "gamblers.regular.share": 400, "nights": 30}
    rows = keeping(as_a_house_writes(decks_of(small(changes))), *columns.split())
    wins = [place for place, row in enumerate(rows) if row["paid"] >= 500]
    assert len(wins) > 30

    def wrong_lines():
        ledger = read_ledger(save(tmp_path / "books.csv", rows), settings_of(changes), {})
        return [line for line, _, _ in mispaid(ledger, changes)]

    assert wrong_lines() == []
    rows[wins[20]]["paid"] += 300
    assert wrong_lines() == [wins[20] + 2]
