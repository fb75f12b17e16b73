"""What each app is told about a user, since it alone knows what it keeps for them."""

from django.dispatch import Signal

merging = Signal()
"""Sent with `guest` and `into` before the guest is deleted. Each app moves what it keeps."""

clashing = Signal()
"""Sent with `guest` and `into` before a merge is agreed to. Each receiver yields, in a player's
words, what it could not keep."""

exporting = Signal()
"""Sent with `user`. Each receiver returns or yields the files of their download: name, bytes."""

leaving = Signal()
"""Sent with `user` before they are deleted. Each app drops what is theirs alone, and cuts loose
what others share. One that has more to drop than a transaction should hold returns True, and the
signal is sent again."""

measuring = Signal()
"""Sent with `user_id`. Each receiver returns about how many bytes it keeps for them."""
