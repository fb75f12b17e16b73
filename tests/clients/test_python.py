"""The client that openapi-python-client makes, against a real server."""

import json
import os
import random
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.cast import example
from tests.servers import ROOT

pytestmark = pytest.mark.thorough

PACKAGE = "bandolier_client"


class Generated:
    """Calls an operation by its id, and checks that the client read all of the answer."""

    def __init__(self, site, operations):
        self.operations, package = operations, import_module(PACKAGE)
        self.client = package.Client(site, raise_on_unexpected_status=True)
        token = self.create_guest().token
        self.client = package.AuthenticatedClient(site, token, raise_on_unexpected_status=True)

    def __getattr__(self, name):
        module = import_module(f"{PACKAGE}.api.{self.operations[name]['tags'][0]}.{name}")

        def call(*args, status=(200, 201), **options):
            response = module.sync_detailed(*args, client=self.client, **options)
            assert response.status_code in status, response.content
            if hasattr(response.parsed, "to_dict"):
                assert in_utc(response.parsed.to_dict()) == json.loads(response.content)
            return response.parsed

        return call


def in_utc(data):
    return json.loads(json.dumps(data).replace('+00:00"', 'Z"'))


def generate(schema_file, folder):
    # It formats its output with ruff, and warns if that is not on the path.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    command += ["--path", schema_file, "--meta", "none", "--output-path", folder]
    done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout


def play_a_round(players, id):
    pick = random.Random(1)
    for _ in range(400):
        offers = [(p, o) for p in players for o in p.list_options(id).results]
        player, option = max(offers, key=lambda o: (o[1].mean_casualties or 0, pick.random()))
        battle = player.give_command(id, body=option.command)
        if battle.state.round_ > 1:
            return battle
    pytest.fail("The round never ended.")


def test_a_generated_client_plays_a_battle_and_reads_the_standings(
    site, schema_file, operations, tmp_path, monkeypatch, capsys
):
    """One test, so that however the tests are shared out, the client is made once."""
    generate(schema_file, tmp_path / PACKAGE)
    assert {file.stem for file in tmp_path.glob("*/api/*/[a-z]*.py")} == set(operations)
    monkeypatch.syspath_prepend(tmp_path)
    m = import_module(f"{PACKAGE}.models")
    ana, bo = players = [Generated(site, operations) for _ in range(2)]

    campaign = ana.create_campaign(body=m.NewCampaign("Banana War", map_=[0, 0], player="Ana"))
    bo.join_campaign(body=m.Enlisting(campaign.invitation, player="Bo"))
    troop = ana.create_troop(body=m.TroopFile.from_dict(example("red-fangs")))
    for player, key in [(ana, troop.id), (bo, "canopy-guard")] * 2:
        player.give_order(campaign.id, body=m.Enroll(m.EnrollType.ENROLL, key))
    ana.give_order(campaign.id, body=m.NextTurn(m.NextTurnType.NEXT_TURN))
    ana.give_order(campaign.id, body=m.PairAll(m.PairAllType.PAIR_ALL))
    (fixture,) = ana.list_campaign_battles(campaign.id).results
    ana.give_order(campaign.id, body=m.StartBattle(m.StartBattleType.START_BATTLE, fixture.id))
    tracker = ana.get_campaign_battle(campaign.id, fixture.id).tracker

    battle = play_a_round(players, tracker)
    assert isinstance(battle.state, m.MonkeysState)
    stale = m.EndTurn(m.EndTurnType.END_TURN, expected_seq=0)
    assert ana.give_command(tracker, body=stale, status=[409]).code == "stale"
    side = next(seat.id for seat in bo.get_battle(tracker).seats if seat.yours)
    bo.give_command(tracker, body=m.Concede(m.ConcedeType.CONCEDE, side, confirm=True))
    for player in players:
        for option in player.list_options(tracker).results:
            assert isinstance(option.command, m.RollInjuries)
            player.give_command(tracker, body=option.command)
    assert sum(len(side.casualties) for side in ana.get_report(tracker).sides) > 0
    assert "attack" in {e.command["type"] for e in ana.read_log(tracker).results if e.command}

    seen = ana.read_activity(campaign.id).results[0].id
    ana.give_order(
        campaign.id, body=m.ConfirmResult(m.ConfirmResultType.CONFIRM_RESULT, fixture.id)
    )
    standings = [(it.name, it.points, it.lost) for it in bo.get_campaign(campaign.id).members]
    assert standings == [("Ana", 3, 0), ("Bo", 0, 1)]
    (news,) = bo.read_activity(campaign.id, after=seen).results
    assert news.facts.outcome.winners == [campaign.you]

    check_files(ana, m, troop, tracker)
    check_elite(ana, m)
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    exec(script.replace("http://127.0.0.1:8000", site), {})
    assert capsys.readouterr().out == "1\n"


def check_files(ana, m, troop, tracker):
    for extension in m.ExportTroopExtension:
        file = ana.export_troop(troop.id, extension)
        file.file_name = f"troop.{extension}"
        assert ana.check_import(body=m.CheckImportBody(file=file)).cost == troop.cost
    assert ana.export_battle(tracker).game == "monkeys"
    assert ZipFile(ana.export_account().payload).testzip() is None


def check_elite(ana, m):
    """Both games have a command called `finish`, and only this one has `won`."""
    game = ana.create_battle(body=m.NewEliteGame(m.NewEliteGameGame.ELITE, ["Scout"]))
    end = m.SetPhase(m.SetPhaseType.SET_PHASE, m.SetPhasePhase.END, confirm=True)
    ana.give_command(game.id, body=end)
    commands = [option.command for option in ana.list_options(game.id).results]
    win = next(c for c in commands if isinstance(c, m.EndMission) and c.won)
    assert ana.give_command(game.id, body=win).state.won is True
