"""Commands that paste into sh, cmd.exe and PowerShell alike. templates/shell.js is its twin.

A report may be read on another machine than made it, so nothing here asks which system this is.
Double quotes are the only ones that the three shells share.
"""

import re
from collections.abc import Iterable

_SPECIAL = r"[^\w./:=+-]"
# Even in double quotes these name a variable, or the history, unless the quotes close right after.
_EXPANDS = r"[$!]|%.*%"
# No spelling of these is read alike by all three. PowerShell ends a word that opens with a quote
# where that quote closes, so such a word cannot be quoted in parts.
_UNSHARED = (
    r'["`\u201c-\u201e\x00-\x1f]|\\(?!\w)'
    rf"|[$!]{_SPECIAL}|^(?=.*(?:{_EXPANDS}))(?:{_SPECIAL}|.*\\)"
)


def quoted(word: str) -> str:
    if re.search(_UNSHARED, word):  # In single quotes, sh and PowerShell at least run none of it.
        return "'" + re.sub("['\u2018-\u201b]+", "'\"\\g<0>\"'", word) + "'"
    if re.search(_EXPANDS, word):
        return re.sub(f"{_SPECIAL}+", r'"\g<0>"', word)
    return f'"{word}"' if not word or re.search(_SPECIAL, word) else word


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(quoted, words))
