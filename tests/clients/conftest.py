import json

import pytest
from django.test import Client


@pytest.fixture(scope="session")
def schema_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("schema") / "schema.json"
    file.write_bytes(Client().get("/api/v1/schema/").content)
    return file


@pytest.fixture(scope="session")
def schema(schema_file):
    return json.loads(schema_file.read_bytes())


@pytest.fixture(scope="session")
def operations(schema):
    """Each with its route and its method, by its id."""
    return {
        operation["operationId"]: operation | {"route": route, "method": method}
        for route, methods in schema["paths"].items()
        for method, operation in methods.items()
    }
