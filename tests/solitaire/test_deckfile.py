import contextlib
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_sim import InputError
from casino_sim.solitaire.cards import format_deck
from casino_sim.solitaire.deckfile import parse_decks, read_decks
from casino_sim.solitaire.rules import PRESETS, Rules
from tests.referee import FRESH_DECK, Referee, shuffled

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
KLONDIKE_PILES = [
    [*(card[0] + card[1].lower() for card in CARDS[sum(range(pile)) :][:pile]), CARDS[21 + pile]]
    for pile in range(7)
]
KLONDIKE_LAYOUT = {"tableau piles": KLONDIKE_PILES, "stock": CARDS[:27:-1], "waste": []}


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


@pytest.mark.parametrize("is_marked", [True, False])
def test_a_klondike_layout_is_dealt_as_it_lies(folder, is_marked):
    piles = [[card if is_marked else card.upper() for card in pile] for pile in KLONDIKE_PILES]
    (folder / "layout.json").write_text(json.dumps(KLONDIKE_LAYOUT | {"tableau piles": piles}))
    [deck] = read_decks(folder / "layout.json", PRESETS["vegas"]).decks
    dealt = Referee(PRESETS["vegas"], format_deck(deck).split())
    assert [under + pile for under, pile in zip(dealt.face_down, dealt.piles, strict=True)] == [
        [card.upper() for card in pile] for pile in KLONDIKE_PILES
    ]
    assert dealt.stock == KLONDIKE_LAYOUT["stock"][::-1]


@pytest.mark.parametrize(
    ("piles", "preset", "cause"),
    [
        (KLONDIKE_PILES, "classic", "21 cards face down .* do not fit the rules classic"),
        ([pile[::-1] for pile in KLONDIKE_PILES], "klondike", "face up at the end of each pile"),
        (KLONDIKE_PILES[::-1], "klondike", "0, 1, 2 and so on face down"),
    ],
)
def test_a_klondike_layout_is_refused_rather_than_misread(folder, piles, preset, cause):
    (folder / "layout.json").write_text(json.dumps(KLONDIKE_LAYOUT | {"tableau piles": piles}))
    with pytest.raises(InputError, match=cause):
        read_decks(folder / "layout.json", PRESETS[preset])


def by_rows(piles):
    return [pile[row].upper() for row in range(7) for pile in piles[row:]]


def in_digits(card):
    return f"{'A23456789TJQK'.index(card[0]) + 1:02}{'CDHS'.index(card[1]) + 1}"


def numbered(card):
    return str(int(in_digits(card.upper())[:2])) + card[1]


ACROSS = by_rows(KLONDIKE_PILES) + CARDS[28:]
BOARD = "\n".join(
    [
        f"Talon: {' '.join(CARDS[28:])}",
        *(" ".join([*(f"<{x.upper()}>" for x in pile[:-1]), pile[-1]]) for pile in KLONDIKE_PILES),
    ]
)
NUMBERED = {
    "tableau piles": [list(map(numbered, pile)) for pile in KLONDIKE_PILES],
    "stock": list(map(numbered, CARDS[:27:-1])),
}


@pytest.mark.parametrize(
    ("text", "options", "said"),
    [
        (DECK, "", "dealt pile by pile.*--by-rows"),
        (" ".join(ACROSS), "--by-rows", "across the piles"),
        ("".join(map(in_digits, ACROSS)), "", "across the piles"),
        (
            'Deck\n1,"' + " ".join(map(in_digits, ACROSS)) + '" # won',
            "--by-rows",
            "across the piles",
        ),
        (BOARD, "", ""),
        (f"# Game 7\n{BOARD}\n".replace("\n<", "\n: <").replace("T>", "10>").lower(), "", ""),
        (BOARD.replace("\n", "\nFoundations: H-0 C-0 D-0 S-0\n", 1), "", ""),
        (json.dumps(NUMBERED), "", ""),
    ],
    ids=range(8),
)
def test_a_klondike_deal_as_any_program_writes_it_is_deal_7(cli, folder, text, options, said):
    (folder / "deal.txt").write_text(text)
    line = f"replay --rules vegas --decks deal.txt {options}"
    assert cli(f"{line} --json").json["games"][0]["deck"] == DECK
    assert re.search(said, cli(line).out)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (DECK, "--by-rows", "--by-rows is for Klondike"),
        ("".join(map(in_digits, ACROSS)), "", "these digits are a deal of Klondike"),
        ("145" + "".join(map(in_digits, ACROSS[1:])), "--rules vegas", "145' is not a card"),
        (BOARD.replace("<", "", 1), "--rules vegas", "layout 1"),
        (f"{BOARD}\n{BOARD[:-3]}", "--rules vegas", "layout 2"),
    ],
    ids=range(5),
)
def test_another_programs_deal_is_refused_rather_than_misread(cli, folder, text, options, cause):
    (folder / "deal.txt").write_text(text)
    assert cause in cli(f"solve --decks deal.txt {options}").err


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
    assert read_decks(folder / "d.txt", Rules()).decks == [tuple(range(52))]


def test_a_bad_deck_names_its_card_and_line(cli, folder):
    bad = [FRESH, FRESH.replace("7H", "7S"), FRESH.replace(" KS", ""), FRESH.replace("2C", "1C")]
    (folder / "d.txt").write_text("\n".join(bad))
    result = cli("replay --decks d.txt")
    assert result.status == 2
    assert "d.txt:2: 7S appears twice and 7H is missing" in result.err
    assert "d.txt:3: KS is missing" in result.err
    assert "d.txt:4: '1C' is not a card" in result.err
