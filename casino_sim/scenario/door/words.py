"""The words by which headings and cells are known. Any other heading can be named in `counts`."""

import re

_LONGEST_HEADING = 80


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# In headings.
TIME = _set("time hour timestamp datetime arrived clock")
DATE = _set("date day datum fecha")
NIGHT = _set("night")
COUNT = _set("count counts arrivals people guests visitors gamblers")
INWARD = _set("in ins inbound entries entered enters arrivals admissions footfall")
OUTWARD = _set("out outs outbound exit exits exited left leaving departure departures departed")
END = _set("end ends ending ended until to")
STOCK = _set("occupancy inside cumulative running net")
PARTY = _set("party size pax covers quantity qty")
DOOR = _set("door gate entrance turnstile lane sensor counter device camera reader")
DIRECTION = _set("direction dir")
KIND = _set("type event status result action category entering entry valid way flow")
NO_HEADCOUNT = _set(
    "id no number ticket badge card row index table age price amount paid temp temperature "
    "year month week day date weekday time hour minute minutes"
)

# As whole cells, with only their letters kept.
GOING_IN = _set(
    "in entry enter entered entrance inbound arrival arrive arrived checkin ingress "
    "ein eingang entree entrada entrata"
)
GOING_OUT = _set(
    "out exit exited leave leaving outbound departure depart departed checkout egress "
    "aus ausgang sortie salida uscita uit"
)
NO_GUEST = _set(
    "denied rejected refused invalid void voided refund refunded cancelled canceled noshow "
    "duplicate reentry staff employee test"
)
ALL_DOORS = _set("all alldoors both combined overall")

NOT_COUNTED = _set("- -- \u2013 \u2014 ? na n/a #n/a nan null none") | {""}
TOTAL = re.compile(r"\b((sub)?totals?|sum|summe|summary|average|mean)\b", re.IGNORECASE)


def of(heading: str) -> frozenset[str]:
    """The words of a heading, however joined: `InCount` and `in_count` have the same two."""
    text = heading[:_LONGEST_HEADING]
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    joined = re.sub(r"\b(in|out)(?=count)", r"\1 ", parted.lower())
    return frozenset(re.findall("[a-z]+", joined))


def folded(text: str) -> str:
    """For comparing what a user wrote with what a file holds."""
    return " ".join(text.casefold().replace("_", " ").split())


def letters(cell: str) -> str:
    return re.sub("[^a-z]", "", cell.lower())
