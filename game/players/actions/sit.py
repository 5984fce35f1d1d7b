"""Sitting down at a device and leaving it. Its own guest is set aside in between."""

from datetime import timedelta

from django.contrib import auth
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from game.live.news import PlayerChanged, tell_after_commit
from game.models import Departure, Login, Member, Player, Sitting
from game.models.login import GUEST_KEY
from game.models.sitting import AFTER_LESSON, IDLE_TIME
from game.players.actions.admit import end_logins_of, hold_player
from game.players.actor import current_player, forget_actor

_USE_NOTED_EVERY = timedelta(minutes=1)


def sit_down(request: HttpRequest, player: Player, *, stay: bool = False) -> Sitting:
    """Whoever sat here leaves first. For anyone but an account, which logs in."""
    now, session = timezone.now(), request.session
    with transaction.atomic():
        leave(request)
        # A new key, so that no cookie from before opens this player.
        session.cycle_key()
        hold_player(session, player)
        # A sitting is too short for the daily renewal, which notes this for everyone else.
        Player.objects.filter(pk__in=[player.pk, session[GUEST_KEY]]).update(seen_at=now)
        ends_at = None if stay else now + IDLE_TIME
        return Sitting.objects.create(login_id=str(session.session_key), ends_at=ends_at)


def leave(request: HttpRequest) -> None:
    """Hands the browser back to its own guest, if it is not theirs already."""
    player = current_player(request)
    if player and (player.account_id or player.is_sitting):
        auth.logout(request)
        if player.is_one_off:
            # A join that was sent twice made two.
            end_logins_of(player)
            if not Member.objects.filter(player=player).exists():
                # With them goes any request for a place, which nobody is left to take.
                dismiss(Player.objects.filter(pk=player.pk))
        forget_actor(request)
        tell_after_commit(PlayerChanged(player.pk))


def own_sitting(request: HttpRequest) -> QuerySet[Sitting]:
    return Sitting.objects.filter(login=request.session.session_key)


def guard_controls(request: HttpRequest) -> None:
    """For a teacher's page. It offers to leave, and her login now ends after an idle hour."""
    request.__dict__["shows_controls"] = True
    if (player := current_player(request)) and player.account_id and not player.is_sitting:
        ends_at = timezone.now() + IDLE_TIME
        own_sitting(request).get_or_create(
            login_id=request.session.session_key, defaults={"ends_at": ends_at}
        )
        player.is_sitting = True


def is_staying(request: HttpRequest) -> bool:
    return not own_sitting(request).exclude(ends_at=None).exists()


def choose_to_stay(request: HttpRequest, *, stay: bool) -> None:
    ends_at = None if stay else timezone.now() + IDLE_TIME
    Sitting.objects.update_or_create(
        login_id=request.session.session_key, defaults={"ends_at": ends_at, "is_closing": False}
    )


def note_use(sittings: QuerySet[Sitting]) -> None:
    ends_at = timezone.now() + IDLE_TIME
    stale = sittings.filter(is_closing=False, ends_at__lt=ends_at - _USE_NOTED_EVERY)
    # On SQLite even an update that changes nothing would wait for the lock.
    if stale.exists():
        stale.update(ends_at=ends_at)


def attend_lesson(request: HttpRequest, code: str) -> None:
    """The sitting now follows this lesson, whatever became of the last one."""
    elsewhere = own_sitting(request).exclude(lesson=code)
    if elsewhere.exists():
        elsewhere.update(lesson=code, is_closing=False)


def close_sittings(code: str) -> None:
    """Gives the pupils of a lesson that is over a few more minutes, however busy they are."""
    soon = timezone.now() + AFTER_LESSON
    sittings = Sitting.objects.filter(lesson=code, login__player__is_pupil=True)
    sittings.filter(ends_at__gt=soon).update(ends_at=soon)
    sittings.update(is_closing=True)


def lapsed_logins() -> QuerySet[Login]:
    return Login.objects.filter(sitting__ends_at__lte=timezone.now())


def end_lapsed_sittings() -> None:
    """A request would end its own. This also stops the sockets of a device that sends none."""
    for login in lapsed_logins():
        login.end()
        tell_after_commit(PlayerChanged(login.player_id or 0))


def dismiss(pupils: QuerySet[Player]) -> None:
    """Deletes pupils: their names and sittings now, and the rest in the background."""
    for pupil in pupils.filter(is_pupil=True, departure=None):
        end_logins_of(pupil)
        Player.objects.filter(pk=pupil.pk).update(name="")
        Departure.objects.create(player=pupil)
