import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_sim import InputError
from casino_sim.canfield.cards import format_deck
from casino_sim.canfield.deckfile import parse_decks, read_decks
from casino_sim.canfield.rules import Rules
from tests.referee import FRESH_DECK, shuffled

CARDS = shuffled(7)
DECK = " ".join(CARDS)
FRESH = " ".join(FRESH_DECK)
SYMBOLS = DECK.replace("T", "10").translate(str.maketrans("CDHS", "♣♦♥♠"))
HEADER = ",".join(f"card {number}" for number in range(1, 53))
LAYOUT = {
    "foundations": CARDS[13:14],
    "tableau piles": [[card] for card in CARDS[14:18]],
    "reserve": CARDS[:13],
    "stock": CARDS[:17:-1],
}


@given(
    st.permutations(CARDS),
    st.sampled_from([" ", ",", ";", "\t", ", "]),
    st.integers(0, 160),
    st.text(max_size=4),
)
def test_any_line_of_cards_is_read_as_written_or_refused(cards, separator, place, noise):
    line = separator.join(cards)
    assert list(map(format_deck, parse_decks(line, "decks"))) == [" ".join(cards)]
    with contextlib.suppress(InputError):
        decks = parse_decks(line[:place] + noise + line[place:], "decks")
        assert list(map(format_deck, decks)) == [" ".join(cards)]


@pytest.mark.parametrize(
    "text",
    [
        SYMBOLS,
        json.dumps(LAYOUT, indent=1),
        "\t".join(CARDS),
        "\t".join([*CARDS, "AS good as won"]),
        f"{DECK}\tKS last",
        f"My decks as dealt\n\nno,{HEADER}\n1,{','.join(CARDS)},won",
        f"12. {DECK}  # the 7H is stuck",
        f"Deck #3:\t{DECK}",
        str(CARDS),
    ],
    ids=range(9),
)
def test_a_deck_in_any_ordinary_form_is_deal_7(cli, folder, text):
    (folder / "decks").write_text(text, encoding="utf-8")
    assert (
        cli("replay --decks decks --json").json["games"]
        == cli("replay --deal 7 --json").json["games"]
    )


def test_a_layout_for_other_rules_is_not_dealt_out_wrongly(cli, folder):
    (folder / "layout.json").write_text(json.dumps(LAYOUT))
    assert (
        "do not fit the rules chameleon" in cli("replay --decks layout.json --rules chameleon").err
    )


@pytest.mark.parametrize(
    "text",
    [
        f"# note\n\n{FRESH}\twon\n",
        FRESH.lower().replace("t", "10"),
        FRESH.replace(" ", ", ") + "\r\n",
        f'"{FRESH}"\n,,,\n',
    ],
    ids=["comments", "tens", "commas", "spreadsheet"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_deck_files_as_people_write_them(folder, text, encoding):
    (folder / "d.txt").write_bytes(text.encode(encoding))
    assert read_decks(folder / "d.txt", Rules()) == [tuple(range(52))]


def test_a_bad_deck_names_its_card_and_line(cli, folder):
    bad = [FRESH, FRESH.replace("7H", "7S"), FRESH.replace(" KS", ""), FRESH.replace("2C", "1C")]
    (folder / "d.txt").write_text("\n".join(bad))
    result = cli("replay --decks d.txt")
    assert result.status == 2
    assert "d.txt:2: 7S appears twice and 7H is missing" in result.err
    assert "d.txt:3: KS is missing" in result.err
    assert "d.txt:4: '1C' is not a card" in result.err
