"""Reading text however an editor or a spreadsheet saved it."""

import math
from pathlib import Path

from casino_sim.basics.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_INVISIBLES = str.maketrans({"\ufeff": None, "\u200b": None, "\xa0": " ", "\u202f": " "})


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror})") from None
    if len(data) > max_bytes:
        raise InputError(f"{path}: the file is over the limit of {max_bytes // 10**6} MB")
    return data


def read_text(path: Path, max_bytes: int) -> str:
    return decoded(read_bytes(path, max_bytes), path)


def decoded(data: bytes, path: Path) -> str:
    """Return the text of a file's bytes, with plain line ends and spaces."""
    import charset_normalizer  # Workers read only bytes.

    readings = charset_normalizer.from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # UTF-16 with no byte-order mark is about half NULs. With only a few, a file is damaged.
    has_stray_nuls = 0 < 4 * data.count(0) < len(data)
    # The library ranks readings as prose, which misreads short YAML and rows of cards.
    text = max(
        (each for each in readings if "\0" not in str(each) and (each.bom or not has_stray_nuls)),
        key=lambda reading: (reading.encoding == "utf_8", str(reading).count(" ")),
        default=None,
    )
    if text is None:
        line = data.count(b"\n", 0, data.find(0)) + 1
        cause = f", or is damaged: line {line} holds a NUL byte" if 0 in data else ""
        raise InputError(f"{path}: this is not a text file{cause}; save it as plain text in UTF-8")
    return str(text).replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLES)
