import json
import re

import pytest
from django.core.cache import cache, caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from roster.formats import FORMATS
from roster.models import Troop
from tests.cast import example, refusal
from tests.troops import file, gun, platoon, primate, squad

HOSTILE = '<script>alert("x")</script> & \'; filename="a.exe"'


def upload(person, content, route="troops/import/", **headers):
    data = {"file": SimpleUploadedFile("list.bin", content)}
    headers["Authorization"] = f"Bearer {person.token}"
    return Client().post(f"/api/v1/{route}", data, headers=headers)


def cinder(troop):
    return troop["platoons"][0]["squads"][1]["primates"][1]["id"]


def queries(person, page):
    person.browser.get(page)
    cache.clear()
    with CaptureQueriesContext(connection) as captured:
        assert person.browser.get(page).status_code == 200
    return len(captured)


@pytest.mark.parametrize(
    "view",
    ["", "?open={}", "?open={}&pick=move", "?open={}&pick=weapon", "?open=share", "print/"],
)
def test_the_troop_page_runs_as_many_queries_for_ten_platoons_as_for_one(owner, view):
    fangs = example("red-fangs")
    troops = [owner.troop(fangs | {"platoons": fangs["platoons"] * n}) for n in (1, 10)]
    small, big = (queries(owner, t["page"] + view.format(cinder(t))) for t in troops)
    assert small == big <= 11


def test_the_index_runs_as_many_queries_for_ten_troops_as_for_one(owner):
    owner.troop()
    one = queries(owner, "/troops/")
    for _ in range(9):
        owner.troop()
    assert queries(owner, "/troops/") == one


def test_there_is_one_total_wherever_it_shows(owner):
    troop = owner.troop()
    assert owner.edit(troop, "add_spare", target=cinder(troop), ammo="trc")["cost"] == 343.5
    pages = ["/", "/troops/", troop["page"], f"{troop['page']}print/", f"{troop['page']}export/txt"]
    assert [page for page in pages if "343.5" not in owner.browser.get(page).text] == []


def test_every_sheet_and_picker_opens_even_for_an_illegal_troop(owner):
    odd = primate(
        "marmoset", gun("rocket-tube", "ap", "missile", accessories=["backpack"]), role="co"
    )
    buggy = {"vehicle": "buggy", "weapons": [None, None, None, gun()]}
    troop = owner.troop(file(platoon(squad(odd, primate(count=2), vehicles=[buggy]), squad())))
    seen, waiting = set(), ["?"]
    while waiting:
        seen.add(query := waiting.pop())
        response = owner.browser.get(troop["page"] + query)
        assert response.status_code == 200
        assert ('class="sheet' in response.text) == (query != "?"), query
        links = {
            link.replace("&amp;", "&") for link in re.findall(r'href="(\?[^"]*)"', response.text)
        }
        waiting += links - seen - {*waiting}
    assert len(seen) > 50


def test_a_plain_form_works_without_scripts(owner):
    troop = owner.troop()
    sheet = f"{troop['page']}?open={cinder(troop)}"
    tap = json.dumps({"type": "rename", "target": cinder(troop)})
    response = owner.browser.post(sheet, {"do": tap, "name": "Ember"}, follow=True)
    assert response.redirect_chain == [(sheet, 302)]
    assert "Renamed Cinder to Ember" in response.text


def test_search_archive_and_restore(owner, stranger):
    fangs, guard = owner.troop(), owner.troop("canopy-guard")

    def found(query, person=owner):
        return [troop["name"] for troop in person.get(f"troops/?{query}").json()["results"]]

    assert (found("q=RED cinder"), found("q=ringtails"), found("q=%25")) == (
        ["Red Fangs"],
        ["Canopy Guard"],
        [],
    )
    owner.tap(fangs["page"], {"type": "archive", "archived": True})
    assert (found(""), found("shelf=archived")) == (["Canopy Guard"], ["Red Fangs"])
    owner.patch(f"troops/{fangs['id']}/", archived=False, visibility="link")
    owner.patch(f"troops/{guard['id']}/", visibility="public")
    assert (len(found("")), found("shelf=public", stranger)) == (2, ["Canopy Guard"])


def test_a_loadout_is_its_owners_to_use_in_any_troop(owner, stranger):
    fangs, guard = owner.troop(), owner.troop("canopy-guard")
    owner.tap(fangs["page"], {"type": "save_loadout", "target": cinder(fangs)}, name="Breaker")
    (saved,) = owner.get("loadouts/").json()["results"]
    edited = owner.edit(guard, "set_loadout", target=cinder(guard), loadout=saved["loadout"])
    assert edited["cost"] == 331 - 3 + 8 + 7
    assert stranger.get("loadouts/").json()["results"] == []
    assert refusal(stranger.request("DELETE", f"loadouts/{saved['id']}/")) == (404, "not-found")
    assert owner.request("DELETE", f"loadouts/{saved['id']}/").status_code == 204


def test_a_link_has_a_preview_and_its_reader_gets_no_editor(owner, stranger):
    troop = owner.troop()
    assert stranger.browser.get(f"{troop['page']}print/").status_code == 404
    assert stranger.browser.get(f"{troop['page']}export/csv").status_code == 404
    owner.patch(f"troops/{troop['id']}/", visibility="link")
    page = stranger.browser.get(f"{troop['page']}?open={cinder(troop)}").text
    assert '<meta property="og:title" content="Red Fangs">' in page
    assert "341.5 scrap: 20 primates in 1 platoon" in page
    assert ('name="do"' in page, 'content="noindex"' in page) == (False, True)


def test_a_link_made_on_localhost_uses_the_networks_address(owner, settings):
    settings.LAN_ADDRESS = "laptop.example"
    troop = owner.troop()
    page = owner.browser.get(troop["page"], headers={"Host": "localhost:8000"}).text
    assert f'content="http://laptop.example:8000{troop["page"]}"' in page


def test_users_text_stays_text(owner):
    named = primate(name=HOSTILE, notes=HOSTILE)
    troop = owner.troop(file(platoon(squad(named, name=HOSTILE), name=HOSTILE), name=HOSTILE))
    unit = troop["platoons"][0]["squads"][0]["primates"][0]["id"]
    battle = owner.play(owner.battle(troops=[troop["id"]] * 2), "start_turn")["page"]
    pages = [troop["page"] + view for view in ("", f"?open={unit}", "?open=share", "print/")]
    pages += [battle + view for view in ("", "?attack=a1s1", "?unit=a1s1p1", "?menu=1", "log/")]
    for page in [*pages, "/", "/troops/", "/battles/new/"]:
        html = owner.browser.get(page).text
        assert ("&lt;script&gt;" in html, "<script>" in html) == (True, False), page
    download = owner.browser.get(f"{troop['page']}export/csv")["Content-Disposition"]
    assert download == 'attachment; filename="scriptalertxscript-filenameaexe.csv"'


@pytest.mark.parametrize("extension", FORMATS)
def test_the_api_imports_what_it_exports(owner, stranger, extension):
    troop = owner.troop()
    content = owner.get(f"troops/{troop['id']}/export/{extension}").content
    assert upload(stranger, content, "troops/import/check/").json()["cost"] == 341.5
    assert Troop.objects.count() == 1
    first, again = (upload(stranger, content, idempotency_key="k") for _ in range(2))
    assert (first.status_code, first.json(), Troop.objects.count()) == (201, again.json(), 2)
    theirs = stranger.get(f"troops/{first.json()['id']}/export/json").json()
    assert theirs == owner.get(f"troops/{troop['id']}/export/json").json()


def test_a_failed_import_lists_its_errors_and_saves_nothing(owner):
    response = upload(owner, b"Squad: A\nBaboon\nBabon\nLemur: Helmut")
    assert refusal(response) == (400, "malformed")
    found = [(error["line"], error["nearest"]) for error in response.json()["errors"]]
    assert found == [(3, "baboon"), (4, "helmet")]
    assert refusal(upload(owner, b"x" * (2**21 + 1))) == (413, "too-big")
    assert refusal(owner.post("troops/import/", {})) == (400, "malformed")
    assert not Troop.objects.exists()


def offers(person, troop, query):
    sheet = person.browser.get(troop["page"] + query).context["sheet"]
    return {choice.label: choice.offer for choice in sheet.choices}


def test_a_move_costs_nothing_and_names_the_squad_that_it_would_break(owner):
    troop = owner.troop()
    moves, copies = (
        offers(owner, troop, f"?open={cinder(troop)}&pick={p}") for p in ("move", "copy")
    )
    assert ({o.scrap for o in moves.values()}, {o.scrap for o in copies.values()}) == ({0}, {27})
    assert moves["Command"].why_not.startswith(("Breakers: ", "Command: "))


def test_a_new_platoon_brings_its_budget_unless_the_list_has_its_own(owner):
    troop = owner.troop()
    assert offers(owner, troop, "?open=platoon")["Baboon platoon"].needs == 228 - 400
    owner.edit(troop, "set_budget", budget=400)
    assert offers(owner, troop, "?open=platoon")["Baboon platoon"].needs == 228


def test_a_sheet_is_the_same_from_the_cache_as_without_it_whatever_has_changed(owner):
    troop = owner.troop()
    target, seen = cinder(troop), []
    officer = troop["platoons"][0]["squads"][0]["primates"][0]["id"]

    def sheet():
        page = owner.browser.get(f"{troop['page']}?open={target}").text
        return re.sub('name="(key|csrfmiddlewaretoken)" value="[^"]*"', "", page)

    for edit in (
        {"type": "set_budget", "budget": 1000},
        {"type": "set_budget", "budget": 300},
        {"type": "set_ammo", "target": target, "ammo": "ap"},
        {"type": "add_spare", "target": target, "ammo": "trc"},
        {"type": "set_armor", "target": target, "armor": "helmet", "on": True},
        {"type": "set_species", "target": target, "species": "gorilla"},
        {"type": "set_talent", "target": officer, "talent": "range-practice"},
        {"type": "set_role", "target": target, "role": "sergeant"},
        {"type": "reorder", "target": target, "direction": "up"},
    ):
        owner.edit(troop, **edit)
        seen.append(sheet())
        caches["template_fragments"].clear()
        cache.clear()
        assert sheet() == seen[-1], edit
    assert ["<small>over budget" in page for page in seen[:2]] == [False, True]


def test_a_picker_forecasts_the_firepower_that_its_edit_then_gives(owner, stranger):
    troop = owner.troop(example("red-fangs") | {"rulebook": "latest"})
    route, platoon_id = f"troops/{troop['id']}/profiles/", troop["platoons"][0]["id"]
    before = owner.get(route).json()["firepower"]
    sheet = owner.browser.get(f"{troop['page']}?open={platoon_id}&pick=weapon&old=smg")
    forecasts = {choice.label: choice.forecast for choice in sheet.context["sheet"].choices}
    assert (forecasts["Shotgun"].oversize, forecasts["Pistol"].oversize) == (-2, 0)
    assert "The Machinegun must be braced" in sheet.text
    owner.edit(troop, "swap_weapons", target=platoon_id, old="smg", weapon="shotgun")
    after = owner.get(route).json()["firepower"]
    assert forecasts["Shotgun"].gain == {w: round(after[w] - before[w], 1) for w in after}
    assert after["heavy"] > before["heavy"]
    owner.edit(troop, "undo")
    assert owner.get(route).json()["firepower"] == before
    owner.patch(f"troops/{troop['id']}/", visibility="link")
    breakers = troop["platoons"][0]["squads"][1]["id"]
    working = stranger.browser.get(f"{troop['page']}?open=firepower&of={breakers}").text
    assert "Damage 3 can&#x27;t get through Armor 4." in working


def test_paper_has_the_accuracy_that_a_weapon_fires_at(owner):
    sniper = primate("orangutan", role="co", talents=["range-practice"])
    troop = owner.troop(file(platoon(squad(sniper, kind="command")), rulebook="latest"))
    page = owner.browser.get(f"{troop['page']}print/").text
    assert "<td>+3</td><td>4</td><td>0.33</td><td>Any</td>" in page
