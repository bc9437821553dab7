import json

import pytest

from tests import released_names

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
RELEASES = [json.loads(path.read_text()) for path in released_names.STORED]
RELEASED = {study: names for release in RELEASES for study, names in release.items()}


def still_there(released, now):
    """In today's order, so that a column or an argument that has moved shows too."""
    return {
        kind: [name for name in now.get(kind, []) if name in names]
        for kind, names in released.items()
    }


@pytest.mark.parametrize("study", released_names.STUDIES)
def test_every_released_field_column_chart_and_file_is_still_written(study, tmp_path):
    assert still_there(RELEASED[study], released_names.outputs(study, tmp_path)) == RELEASED[study]


@pytest.mark.parametrize("release", RELEASES, ids=["1.1.0", "1.2.0"])
def test_every_released_command_option_and_argument_is_still_taken(release):
    assert still_there(release["inputs"], released_names.inputs()) == release["inputs"]
