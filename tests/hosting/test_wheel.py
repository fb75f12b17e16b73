"""The package, installed into a venv that borrows this one's dependencies."""

import json
import re
import site
import subprocess
import sys
import sysconfig
import venv
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener
from zipfile import ZipFile

import pytest

from tests.needs import program
from tests.servers import ROOT, serving

pytestmark = pytest.mark.thorough

ALONE = ("--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that what is tested is what was just edited."""
    folder = tmp_path_factory.mktemp("repository")
    git = (program("git"), "-C", folder, "-c", "user.name=Test", "-c", "user.email=a@example.com")
    run(*git, "init")
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--message", "Snapshot")
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist."""
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", dist, cwd=ROOT)
    run(sys.executable, "-m", "pip", "wheel", *ALONE, "-w", dist, *dist.glob("*.tar.gz"))
    return next(dist.glob("*.whl"))


def test_the_wheel_has_the_apps_templates_and_static_files_and_nothing_else(wheel, repository):
    tracked = run("git", "-C", repository, "ls-files").splitlines()
    apps = {name.split("/")[0] for name in tracked if re.fullmatch(r"\w+/__init__.py", name)}
    expected = {name for name in tracked if name.split("/")[0] in apps - {"tests"}}
    expected |= {f"config/{name}" for name in tracked if name.startswith(("templates/", "static/"))}
    with ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


@pytest.mark.parametrize("source", ["wheel", "repository"])
def test_an_installed_bandolier_does_the_main_job(source, request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = request.getfixturevalue(source)
    programs = install(found if source == "wheel" else f"git+{found.as_uri()}", tmp_path / "venv")
    imported = run(programs / "python", "-c", "import config; print(config.__file__)")
    assert Path(imported).is_relative_to(tmp_path)

    with serving(tmp_path / "data", entry=[programs / "bandolier"], cwd=tmp_path) as address:
        do_the_main_job(address)


def install(requirement, folder):
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    run(folder / "bin" / "python", "-m", "pip", "install", *ALONE, requirement)
    return folder / "bin"


def do_the_main_job(address):
    browser = build_opener(HTTPCookieProcessor(CookieJar()))

    def read(path, **form):
        with browser.open(address + path, urlencode(form).encode() or None) as response:
            return response.read().decode(errors="replace")

    home = read("/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', home)[1]
    troop = read("/troops/new/", example="red-fangs", csrfmiddlewaretoken=token)
    assert "<h1>Red Fangs</h1>" in troop
    others = ("/rules/", "/battles/new/", "/api/v1/docs/", "/manifest.json", "/service-worker.js")
    files = set(re.findall(r'"(/static/[^"#]+)', "".join([home, troop, *map(read, others)])))
    assert {Path(file).suffix for file in files} >= {".css", ".js", ".png", ".svg", ".woff2"}
    assert all(map(read, files))

    manual = (ROOT / "docs" / "api.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL))
    script += 'curl -sS -H "Authorization: Bearer $TOKEN" $API/battles/$BATTLE/'
    said = run("bash", "-euc", script.replace("http://127.0.0.1:8000", address))
    check, *answers, battle = map(json.loads, said.splitlines())
    assert [answer["code"] for answer in answers if "detail" in answer] == ["no-ammo"]
    assert (check["legal"], battle["state"]["round"]) == (True, 4)
