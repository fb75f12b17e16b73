"""The types that openapi-typescript makes. `npm ci`, in the folder beside this, installs it."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.needs import program

FOLDER = Path(__file__).parent / "typescript"


def run(tool, *arguments, cwd):
    command = [program("node"), program(str(FOLDER / "node_modules/.bin" / tool)), *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout


@pytest.mark.thorough
def test_the_types_compile_and_tell_a_right_command_from_a_wrong_one(schema_file, tmp_path):
    options = "--default-non-nullable", "false"
    run("openapi-typescript", schema_file, "-o", "api.ts", *options, cwd=tmp_path)
    shutil.copy(FOLDER / "usage.ts", tmp_path)
    run("tsc", "--strict", "--noEmit", "--lib", "es2022", "usage.ts", cwd=tmp_path)
