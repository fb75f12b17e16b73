import shutil

import pytest

from tests.hosting.postgres import Cluster
from tests.servers import manage


@pytest.fixture(scope="session")
def cluster():
    cluster = Cluster()
    cluster.start()
    yield cluster
    cluster.crash()
    shutil.rmtree(cluster.folder)


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prepared")
    manage(folder, "shell", "-c", "from hosting.startup import prepare; prepare()")
    return folder


@pytest.fixture
def data(prepared, tmp_path):
    """The data folder of an empty site that has been served before."""
    folder = shutil.copytree(prepared, tmp_path / "data", ignore=shutil.ignore_patterns("static"))
    (folder / "static").symlink_to(prepared / "static")
    return folder
