from random import Random

from battles import writer

SEED_DICE = 20


def chance() -> Random:
    """For drawing lots. It is seeded by the battles' own dice, the site's one source of luck."""
    return Random(bytes(writer.roll_die() for _ in range(SEED_DICE)))
