_ACCOUNT = {"username": "ana", "password": "ripe-bananas-9"}
_NEW_PASSWORD = {"new_password": "green-mangoes-4"}

EXAMPLES = {
    "sign_up": {"An account": _ACCOUNT},
    "sign_in": {"For a new token": _ACCOUNT | {"name": "My laptop"}},
    "change_password": {"A new password": {"password": _ACCOUNT["password"]} | _NEW_PASSWORD},
    "change_mail_address": {
        "A new address": {"password": _ACCOUNT["password"], "email": "ana@example.org"}
    },
    "delete_account": {"An account": {"password": _ACCOUNT["password"]}},
    "mail_reset_link": {"An address": {"email": "ana@example.org"}},
    "reset_password": {"From a reset link": {"uid": "UID", "token": "RESET_TOKEN"} | _NEW_PASSWORD},
    "create_token": {"For a bot that only reads": {"name": "Club bot", "read_only": True}},
    "update_token": {"Rename it": {"name": "Old laptop"}},
}
