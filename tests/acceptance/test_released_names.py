import json

import pytest

from tests import released_names

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
RELEASED = json.loads(released_names.STORED.read_text())


def still_there(released, now):
    """In today's order, so that a column or an argument that has moved shows too."""
    return {
        kind: [name for name in now.get(kind, []) if name in names]
        for kind, names in released.items()
    }


@pytest.mark.parametrize("study", released_names.STUDIES)
def test_every_released_field_column_chart_and_file_is_still_written(study, tmp_path):
    assert still_there(RELEASED[study], released_names.outputs(study, tmp_path)) == RELEASED[study]


def test_every_released_command_option_and_argument_is_still_taken():
    assert still_there(RELEASED["inputs"], released_names.inputs()) == RELEASED["inputs"]
