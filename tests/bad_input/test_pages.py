"""Forms and addresses, with values that no page of ours would send."""

import html
import json
import random
import re
import traceback
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from django.utils.html import strip_tags

from tests.access.routes import API
from tests.access.table import ROWS
from tests.access.test_access import filled
from tests.bad_input.damage import EXAMPLES, JSON_PATH, ODD_TEXTS, ODD_VALUES, rolled_back
from tests.bad_input.samples import ELITE, MONKEYS

FORM = "application/x-www-form-urlencoded"
NOTICE = r'<(?:p|form)[^>]*class="(?:toast|remark)[^>]*>(.*?)</(?:p|form)>'
LAB = "count=5&species=baboon&weapon=smg&targets=5&target=lemur&armor=helmet&cover=true&pick=target"


def json_path_in(response, form):
    """One that a player would read, other than in what they typed."""
    if response.streaming:
        return None
    if "problem+json" in response.get("Content-Type", ""):
        said = response.json()["detail"]
    else:
        notices = re.findall(NOTICE, response.content.decode(errors="ignore"), re.DOTALL)
        said = " ".join(map(strip_tags, notices))
    typed = " ".join(value for _, value in form)
    return next((path for path in re.findall(JSON_PATH, said) if path not in typed), None)


class Browser:
    def __init__(self, stage):
        self.stage, self.pick, self.faults = stage, random.Random(0), []

    def send(self, person, method, address, form):
        """A form is a list of names and values."""
        client, query = person.browser, urlencode(form, errors="surrogatepass")
        client.raise_request_exception, cookies = False, client.cookies.copy()
        asked = (f"{address}?{query}",) if method == "GET" else (address, query, FORM)
        with rolled_back():
            response = client.generic(method, *asked, headers={"HX-Request": "true"})
        person.browser.cookies.clear()
        person.browser.cookies.update(cookies)
        if response.exc_info:
            cause = "".join(traceback.format_exception(response.exc_info[1], limit=-2))
            self.faults.append(f"{method} {address} {form!r:.500}\n{cause[-600:]}")
        elif path := json_path_in(response, form):
            self.faults.append(f"{method} {address} {form!r:.500}\nshows {path}")
        return response

    def spoiled(self, form, spare_names):
        pick, form = self.pick, list(form)
        for _ in range(pick.randint(1, 3)):
            value = pick.choice(pick.choice([ODD_TEXTS, ODD_TEXTS, self.stage.ids]))
            if form and pick.random() < 0.7:
                name, _ = form.pop(pick.randrange(len(form)))
                form += [(name, value)] * pick.choice([0, 1, 1, 1, 2])
            else:
                form.append((pick.choice(spare_names) + pick.choice(["", "", "", ".x"]), value))
        return form


@pytest.fixture
def browser(stage):
    for person in (stage.organizer, stage.player):
        # Signs in outside the transactions that are rolled back.
        assert person.browser.get("/account/").status_code == 200
    return Browser(stage)


def fields(value, name=""):
    """Some JSON as a form has it."""
    if isinstance(value, dict):
        return [f for key, v in value.items() for f in fields(v, f"{name}.{key}".lstrip("."))]
    if isinstance(value, list):
        return [field for item in value for field in fields(item, name)]
    return [(name, value if isinstance(value, str) else json.dumps(value))]


def taps(stage):
    for person, _, address, body, _ in stage.samples:
        if page := re.fullmatch(f"{API[:-1]}(.*/)(commands|edits|orders)/", address):
            rest = {name: value for name, value in body.items() if name != "type"}
            yield person, page[1], [("do", json.dumps({"type": body["type"]})), *fields(rest)]


def forms(stage):
    for row in ROWS:
        is_page = not row.address.startswith((API, "/admin/"))
        if is_page and row.method == "POST" and row.statuses.player in (200, 302):
            body = filled(row.body, stage.names).items()
            form = [(name, json.dumps(v) if isinstance(v, dict) else str(v)) for name, v in body]
            yield stage.player, filled(row.address, stage.names), form


def reports(stage):
    page = "/campaigns/{campaign}/battles/{offered}/".format_map(stage.names)
    unit = re.search(r'name="first\.(\w+)"', stage.player.browser.get(f"{page}?report=1").text)[1]
    form = [("winner", "first"), (f"first.{unit}", "!"), ("first-spares", f"{unit} 0 ap")]
    return [(stage.player, page, form), (stage.player, page, form[:2])] * 5


@pytest.mark.thorough
def test_no_form_gets_a_server_error(browser):
    stage, pick = browser.stage, browser.pick
    sound = [*taps(stage), *forms(stage), *reports(stage)]
    names = sorted({name for _, _, form in sound for name, _ in form} | {"key", "then", "dice"})
    for _ in range(EXAMPLES // 40):
        for person, page, form in sound:
            spoiled = browser.spoiled(form, names)
            if pick.random() < 0.1:
                odd = {pick.choice(names): pick.choice(ODD_VALUES)}
                spoiled = [*form, ("do", json.dumps(json.loads(dict(form).get("do", "{}")) | odd))]
            browser.send(person, "POST", page, spoiled)
    assert not browser.faults, "\n".join(browser.faults)


@pytest.mark.thorough
def test_no_address_gets_a_server_error(browser):
    """It follows each page's own links, spoiling them on the way."""
    stage, pick = browser.stage, browser.pick
    pages = {
        filled(row.address, stage.names).partition("?")[0]
        for row in ROWS
        if row.method == "GET" and row.statuses.player == 200 and not row.address.startswith(API)
    }
    pages |= {f"/battles/{stage.names[name]}/" for name in MONKEYS | ELITE}
    pages |= {f"/troops/{stage.names['fangs']}/"}
    for page in sorted(pages, key=lambda page: re.sub(r"\w{16}", "", page)):
        queries, names = {LAB if page == "/lab/" else ""}, {"page", "q", "rulebook"}
        for _ in range(EXAMPLES // 20):
            query = QueryDict(pick.choice(sorted(queries)))
            form = [(name, value) for name, values in query.lists() for value in values]
            if pick.random() < 0.8:
                form = browser.spoiled(form, sorted(names))
            text = browser.send(stage.player, "GET", page, form).content.decode(errors="ignore")
            queries |= set(map(html.unescape, re.findall(r'(?:href|action)="\?([^"]+)', text)))
            names |= set(re.findall(r'<(?:input|select)[^>]* name="([^"]+)', text))
    assert not browser.faults, "\n".join(browser.faults)
