"""Each game has its own, for making a battle and playing it."""

EXAMPLES = {
    "update_battle": {"Name it and share it": {"name": "Friday night", "visibility": "link"}},
    "join_battle": {"Take a free seat": {"code": "CODE", "seat": "b", "name": "Bo"}},
    "leave_seat": {"The first side": {"seat": "a"}},
}
