"""The people who walk the site, and the things that the table's addresses name."""

import json
from functools import cached_property

from django.core import signing

from accounts import handover
from accounts.models import Invitation, digest
from accounts.registration import invitation_path
from accounts.resets import reset_path
from battles.models import Battle, Player
from campaigns.models import Campaign, Enrollment, Fixture
from notifications.models import Subscription
from rulebooks.starter import starter_id
from tests.accounts.people import signed_up
from tests.cast import Person
from tests.rulebooks.club import club_file
from tests.tasks import run_tasks
from webhooks.models import Webhook

SQUAD = {"name": "Alpha", "kind": "standard", "primates": [{"species": "baboon", "count": 2}]}
TROOP = {"format": 1, "name": "Few", "platoons": [{"name": "First", "squads": [SQUAD]}]}
RESULT = {"first": {}, "second": {}, "winner": "first"}


class World:
    """Whatever is outside a campaign is the player's. The rival, a second player, doesn't walk."""

    def __init__(self):
        self.organizer, self.player, self.stranger, self.rival = map(
            signed_up, ("organizer", "player", "stranger", "rival")
        )
        self.dropped = Person()
        self.names = self._account() | self._rulebooks() | self._troops()
        self.names |= self._battles() | self._private_campaign() | self._public_campaign()
        self.names |= self._simulation() | self._tournament()

    @cached_property
    def keys(self):
        """What lets its holder in, and who alone may be shown it."""
        names, seats = self.names, Player.objects.filter(battle=self.names["tracker"])
        shared = Battle.objects.get(pk=names["shared_battle"])
        return {
            "a battle's code": (names["code"], ["player"]),
            "a shared battle's code": (shared.code, ["player"]),
            "the player's seat code": (shared.players.get().code, ["player"]),
            "the rival's seat code": (seats.get(user=self.rival.user).code, []),
            "the invitation": (names["invitation"], ["organizer"]),
            "a webhook's secret": (Webhook.objects.get().secret, ["organizer"]),
            "a webhook's address": ("token-of-a-chat", []),
            "the feed's key": (names["feed_key"], ["organizer", "player"]),
        }

    def _account(self):
        Subscription.objects.create(user=self.rival.user)
        *_, uid, token, _ = reset_path(self.rival.user).split("/")
        return {
            "token": self.player.make("tokens/")["id"],
            "handover": handover.offer(self.rival.user)[0],
            "site_invitation": invitation_path(Invitation()).split("/")[-2],
            "reset_uid": uid,
            "reset_token": token,
            "verify_token": signing.dumps([self.rival.user.pk, digest("")], salt="verify-mail"),
            "stop_token": signing.Signer(salt="stop-mail").sign(self.rival.user.pk),
            "player_user": self.player.user.pk,
        }

    def _rulebooks(self):
        return {
            "rulebook": starter_id(),
            "rulebook_file": json.dumps(club_file()),
            "draft": self.player.make(f"rulebooks/{starter_id()}/fork/", {"name": "Ours"})["id"],
        }

    def _troops(self):
        private, shared = (self.player.troop(TROOP)["id"] for _ in range(2))
        self.player.patch(f"troops/{shared}/", visibility="link")
        return {
            "troop": private,
            "shared_troop": shared,
            "troop_file": json.dumps(TROOP),
            "loadout": self.player.make("loadouts/", {"name": "Bare", "loadout": {}})["id"],
        }

    def _battles(self):
        player, troops = self.player, [self.names["troop"]] * 2
        private = player.battle(troops=troops, map=True, keep=True)
        shared = player.battle(troops=troops, map=True, keep=True, visibility="link")
        return {
            "battle": private["id"],
            "code": private["code"],
            "shared_battle": shared["id"],
            "battle_file": player.get(f"battles/{private['id']}/export/json").content.decode(),
            "mission": player.mission()["id"],
            "card": player.make("cards/", {"name": "Minigun"})["id"],
        }

    def _simulation(self):
        duel = {"kind": "duel", "troop": self.names["troop"], "opponent": self.names["troop"]}
        made = self.player.make("simulations/", duel | {"games": 1})
        run_tasks()
        return {"simulation": made["id"]}

    def _private_campaign(self):
        campaign = Founded(self.organizer, self.names["shared_troop"], "private")
        player, own = campaign.admit(self.player, troops=7)
        rival, theirs = campaign.admit(self.rival, troops=6)
        # Two tribes with no battle waiting, for pair_all.
        for _ in range(2):
            campaign.admit(Person(), troops=2)
        dropped, _ = campaign.admit(self.dropped, troops=0)
        campaign.order(self.organizer, "set_organizer", member=dropped)
        campaign.order(self.organizer, "drop_out", member=dropped, confirm=True)
        campaign.order(self.organizer, "next_turn")
        campaign.order(self.player, "place_troop", troop=own[5], at=[0, 0])
        campaign.order(self.rival, "place_troop", troop=theirs[5], at=[2, 2])
        campaign.order(self.organizer, "next_turn")
        offered, tracked, reported, own_report, confirmed = map(campaign.pair, own[:5], theirs)
        campaign.order(self.player, "start_battle", battle=tracked)
        campaign.order(self.rival, "report_result", battle=reported, result=RESULT)
        campaign.order(self.player, "report_result", battle=own_report, result=RESULT)
        campaign.order(self.rival, "report_result", battle=confirmed, result=RESULT)
        campaign.order(self.player, "confirm_result", battle=confirmed)
        return {
            "campaign": campaign.row.pk,
            "invitation": campaign.row.invitation,
            "feed_key": campaign.row.feed_key,
            "player": player,
            "rival": rival,
            "dropped": dropped,
            "enrolled": own[5],
            "enrolled_list": Enrollment.objects.get(pk=own[5]).troop_id,
            "unplaced": own[6],
            "challenger": own[0],
            "rivals_enrolled": theirs[5],
            "rivals_challenged": theirs[0],
            "offered": offered,
            "reported": reported,
            "own_report": own_report,
            "confirmed": confirmed,
            "tracker": Fixture.objects.get(pk=tracked).battle_id,
        }

    def _public_campaign(self):
        """A league, whose one battle the player has no part in."""
        campaign = Founded(self.organizer, self.names["shared_troop"], "public", map=[0, 0])
        own, theirs, others = (
            campaign.admit(person, troops=2)[1] for person in (self.player, self.rival, Person())
        )
        campaign.order(self.organizer, "next_turn")
        battle = campaign.pair(theirs[0], others[0])
        return {
            "league": campaign.row.pk,
            "league_troop": own[0],
            "league_rival": theirs[1],
            "league_battle": battle,
        }

    def _tournament(self):
        """In its first round, with a webhook. And a campaign that has yet to start."""
        troop = self.names["shared_troop"]
        event = Founded(self.organizer, troop, "private", kind="tournament")
        player, _ = event.admit(self.player, troops=1)
        event.order(self.organizer, "enter", names=["Bo", "Cy", "Di"])
        event.order(self.organizer, "next_turn", confirm=True)
        own, other = sorted(
            event.row.fixtures.all(), key=lambda game: player not in [m.pk for m in game.players]
        )
        hook = {"url": "https://hooks.test/token-of-a-chat"}
        mustering = Founded(self.organizer, troop, "private")
        mustering.admit(self.player, troops=0)
        return {
            "tournament": event.row.pk,
            "entrant": player,
            "other_entrant": other.first.member_id,
            "own_table": own.pk,
            "other_table": other.pk,
            "webhook": self.organizer.make(f"campaigns/{event.row.pk}/webhooks/", hook)["id"],
            "mustering": mustering.row.pk,
        }


class Founded:
    def __init__(self, organizer, troop, visibility, map=(3, 3), **fields):
        body = {"name": "Canopy War", "visibility": visibility, "map": map, **fields}
        self.organizer, self.troop = organizer, troop
        self.row = Campaign.objects.get(pk=organizer.make("campaigns/", body)["id"])

    def order(self, person, type, **fields):
        person.make(f"campaigns/{self.row.pk}/orders/", {"type": type, **fields})

    def admit(self, person, troops):
        member = person.make("campaigns/join/", {"invitation": self.row.invitation})["you"]
        for _ in range(troops):
            self.order(person, "enroll", troop=self.troop)
        return member, list(Enrollment.objects.filter(member=member).values_list("pk", flat=True))

    def pair(self, first, second):
        self.order(self.organizer, "pair", first=first, second=second)
        return Fixture.objects.get(first=first, second=second).pk
