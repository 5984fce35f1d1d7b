"""Sends mail, and finishes long deletions and merges. A crash only delays them."""

import time

from game.accounts.actions.delete import delete_some
from game.accounts.actions.merge import BREATHER_SECONDS, merge_some
from game.accounts.mail_sender import seconds_until_due, send_due
from game.live.database import Database
from game.live.jobs import Job, in_own_thread
from game.models import Departure, OwedMail
from game.players.actions.lock import removing_players


def take_step() -> bool:
    """Says whether there was anything to do."""
    with removing_players():
        # At random, so that a short departure does not wait for the whole of a long one.
        departure = Departure.objects.select_related("player", "heir").order_by("?").first()
        if departure is None:
            return False
        if departure.heir:
            merge_some(departure.player, departure.heir)
        else:
            delete_some(departure.player)
    return True


def _take_all_steps() -> None:
    while take_step():
        time.sleep(BREATHER_SECONDS)


async def finish_departures(database: Database) -> None:
    if await database.read(Departure.objects.exists):
        await in_own_thread(_take_all_steps)


async def send_mail(database: Database) -> float | None:
    while (wait := await database.read(seconds_until_due)) == 0:
        await in_own_thread(send_due)
    return wait


JOBS = [Job(finish_departures), Job(send_mail, look_every=30, wakes_on=OwedMail)]
