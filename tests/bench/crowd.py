"""Many battles at once: how long a command takes to reach every page that watches it."""

import selectors
import statistics
import time
from collections import deque
from itertools import cycle

from tests.bench.client import Client
from tests.bench.games import Skirmish

BATTLES, STREAMS_EACH, COMMANDS_A_SECOND, SECONDS = 200, 5, 75, 20
PATIENCE = 10


def play(port):
    """The 95th percentile in milliseconds, and how many commands failed to reach a stream.

    Commands leave on the clock and are timed from it, so a slow server can't slow the load.
    """
    spectator, selector, tables = Client(port), selectors.DefaultSelector(), []
    for _ in range(BATTLES):
        player = Client(port)
        game = Skirmish(player)
        streams = [
            who.watch(game.battle) for who in [player] * 2 + [spectator] * (STREAMS_EACH - 2)
        ]
        unheard = [deque() for _ in streams]
        for stream, commands in zip(streams, unheard, strict=True):
            stream.wait_for(game.seq)
            selector.register(stream.socket, selectors.EVENT_READ, (stream, commands))
        # So that turns start, attack and end at different tables in the same second.
        for _ in range(len(tables) % 4):
            player.api(game.route, game.next())
        tables.append((player, game, unheard))

    delays, start, count = [], time.perf_counter() + 1, COMMANDS_A_SECOND * SECONDS

    def listen_until(moment):
        while (left := moment - time.perf_counter()) > 0:
            for key, _ in selector.select(left):
                stream, commands = key.data
                stream.receive()
                for event in stream.events():
                    while commands and commands[0][0] <= event["seq"]:
                        delays.append(1000 * (time.perf_counter() - commands.popleft()[1]))

    for number, (player, game, unheard) in zip(range(count), cycle(tables), strict=False):
        listen_until(due := start + number / COMMANDS_A_SECOND)
        if number >= BATTLES:
            player.finish()
        player.reconnect()
        player.start_call(game.route, game.next())
        for commands in unheard:
            commands.append((game.seq, due))
    for _ in range(PATIENCE):
        if len(delays) < count * STREAMS_EACH:
            listen_until(time.perf_counter() + 1)
    return statistics.quantiles(delays, n=20)[-1], count * STREAMS_EACH - len(delays)
