import pytest

from tests.helpers import SMALL
from tests.serving import serving


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The app, serving the small scenario."""
    path = tmp_path_factory.mktemp("app") / "small.yaml"
    path.write_text(SMALL)
    with serving(path, "--jobs", 1) as app:
        yield app
