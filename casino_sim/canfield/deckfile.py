"""Files of decks: one a line. `#` lines, blank lines and anything after a tab are ignored."""

from pathlib import Path

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.basics.textfile import read_text
from casino_sim.canfield.cards import Deck, parse_deck

_FAULTS_SHOWN = 20


def read_decks(path: Path) -> list[Deck]:
    decks, faults = [], []
    for number, line in enumerate(read_text(path, limits.DECK_FILE_BYTES).split("\n"), 1):
        text = line.strip().partition("\t")[0].strip(" ,;\"'")
        if not text or text.startswith("#"):
            continue
        try:
            decks.append(parse_deck(text))
        except InputError as error:
            tabbed = line.count("\t") > 50
            cause = "a tab ends the deck; separate cards with spaces or commas" if tabbed else error
            faults.append(f"{path}:{number}: {cause}")
            if len(faults) == _FAULTS_SHOWN:
                faults.append("(the rest of the file was not checked)")
                break
    if faults:
        raise InputError("\n".join(faults))
    if not decks:
        raise InputError(f"{path}: the file holds no deck; write 52 cards on a line, top first")
    return decks
