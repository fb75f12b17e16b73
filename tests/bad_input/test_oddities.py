"""Particular inputs that once got a server error."""

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.cast import refusal


@pytest.mark.parametrize("kind", ["troops", "rulebooks", "battles"])
def test_half_a_character_as_a_repeated_field(owner, kind):
    text = r'{"\ud800": 1, "\ud800": 2}'
    response = owner.browser.post(f"/api/v1/{kind}/import/", {"text": text})
    assert refusal(response) == (400, "malformed")


@pytest.mark.parametrize("charset", ["utf-7", "hex", "undefined"])
def test_a_request_is_utf_8_whatever_it_claims(owner, charset):
    form = encode_multipart(BOUNDARY, {"text": "Troop: +2AA-\nSquad: A"})
    content_type = f"{MULTIPART_CONTENT}; charset={charset}"
    response = owner.browser.generic("POST", "/api/v1/troops/import/?q=%41", form, content_type)
    assert response.json()["name"] == "+2AA-"
