"""A club's own rulebook: a new primate and ammo, dearer AP, other limits, and some things gone."""

import json
from copy import deepcopy

import msgspec
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rulebooks import files
from rulebooks.differences import with_true_standing
from tests.troops import BOOK

GLOW = {"name": "Glow", "family": "ballistic", "cost": 9, "effects": ["tracer", "burning"]}
BONOBO = {"name": "Bonobo", "kind": "ape", "cost": 15, "weapon": "assault-rifle", "size": 3}
BONOBO |= {"accuracy": 1, "speed": 18, "morale": 1}


def club_file(without=()):
    data = json.loads(msgspec.json.encode(BOOK))
    data["name"] = "Club"
    data["species"]["bonobo"], data["ammo"]["glow"] = deepcopy((BONOBO, GLOW))
    data["ammo"]["ap"]["cost"] = 6
    data["troop"] |= {"squad_size": [3, 12], "scrap_per_platoon": 500}
    for section, key in without:
        del data[section][key]
    return data


def upload(person, content, route="rulebooks/import/"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    data = {"file": SimpleUploadedFile("upload", content)}
    return Client().post(
        f"/api/v1/{route}", data, headers={"Authorization": f"Bearer {person.token}"}
    )


CLUB = with_true_standing(files.read(json.dumps(club_file()).encode()), BOOK)
