"""Starting and joining games."""

from django.db import IntegrityError
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.models import Player
from game.play.actions.change import change_game
from game.play.actions.finish import finish
from game.play.actions.reseat import withdraw_challenges
from game.play.actions.store import insert_games, system_random
from game.play.queries.fair_play import require_fair_play
from game.play.queries.games import challenges_to, load_match, load_matches, unfinished_games_of
from game.play.queries.reach import require_may_challenge
from game.play.queries.streaks import running_streak
from game.play.topics import GAMES
from game.players.actions.guard import on_behalf_of, require_present
from game.players.queries.logins import require_no_pupil
from game.referee import offers, seating
from game.referee.clocks import with_clock_if_rated
from game.referee.match import ID_ALPHABET, ID_LENGTH, Match, Seat, TimeControl
from game.referee.terms import PRESETS, Mode, Terms
from game.sim.house_bots import HouseBot
from game.sim.opponents import Level
from game.sim.position import Position
from game.sim.variants import CLASSIC, TWO_LINES, VARIANTS


def continue_streak(player: Player) -> Match:
    """The player's unfinished streak game, or else the first of a new streak."""
    if not player.is_new and (running := running_streak(player.pk)):
        return running
    try:
        return start_game(player, "streak", Position.start(CLASSIC), seat=0)
    except IntegrityError:
        # Another tab started one at the same moment.
        if running := running_streak(player.pk):
            return running
        raise


def start_game(
    player: Player,
    mode: Mode,
    position: Position,
    *,
    terms: Terms | None = None,
    seat: int | None = None,
    level: Level = "medium",
    control: TimeControl | None = None,
    ai_seats: frozenset[int] = frozenset(),
    opponent: Seat | HouseBot | None = None,
    key: str = "",
) -> Match:
    """The player's second request with the same `key` gets the game that the first one made."""
    terms = (terms or PRESETS[mode])._replace(private=player.is_pupil)
    if position.moves:
        require_fair_play(player.pk, position)
    is_seat_chosen = seat is not None
    if seat is None and terms.others == "ai" and position.variant is TWO_LINES:
        seat = 1
    if seat is None:
        seat = system_random.choice(sorted(set(range(position.variant.seats)) - ai_seats))
    now = service_clock.now()
    match = seating.set_up(
        now,
        mode=mode,
        terms=terms,
        position=position,
        host=player.as_seat(),
        seat=seat,
        level=level,
        control=control,
        ai_seats=ai_seats,
    )
    if opponent:
        match = seating.challenge(match, now, opponent)
    match = with_clock_if_rated(match)
    if key:
        game_id = _id_for(player, key)
        match = match._replace(id=game_id, series=game_id)
    try:
        with on_behalf_of(player):
            if match.invitee and (same := _replace_challenge(player, match, is_seat_chosen)):
                return same
            [match] = insert_games([match], now)
            if match.is_over:
                # The preset lines left the AI no safe one.
                finish(match, now)
    except IntegrityError:
        if not key:
            raise
        return load_match(match.id)
    return match


def _replace_challenge(player: Player, new: Match, is_seat_chosen: bool) -> Match | None:
    """A sender has one open challenge to a player: returns it if it is the same, or ends it."""
    sender, receiver = new.players_and_invitee
    invitee = Player(pk=receiver)
    require_present(invitee)
    require_may_challenge(player, invitee)
    Player.objects.select_for_update(no_key=True).filter(pk=sender).exists()
    earlier = challenges_to(receiver) & unfinished_games_of(sender)
    for old in load_matches(list(earlier.values_list("pk", flat=True))):
        is_alike = (old.variant, old.terms, old.control) == (new.variant, new.terms, new.control)
        if is_alike and (old.host == new.host or not is_seat_chosen):
            return old
    withdraw_challenges(sender, receiver)
    return None


def _id_for(player: Player, key: str) -> str:
    digest = salted_hmac("game id", f"{player.pk} {key!a}", algorithm="sha256").digest()
    return "".join(ID_ALPHABET[byte % len(ID_ALPHABET)] for byte in digest[:ID_LENGTH])


def join_game(player: Player, game_id: str, *, any_board: bool = False) -> Match:
    """A bot that accepts every challenge may know only the named variants, and crash on others.

    So unless it plays `any_board`, such a challenge is declined for it.
    """

    def join(match: Match, now: int) -> Match:
        GAMES.require_may_follow(match, player.pk)
        is_known = any_board or match.variant.id in VARIANTS
        if player.is_bot and match.challenges(player.pk) and not is_known:
            return offers.decline(match, now, player=player.pk)
        if not match.terms.private:
            require_no_pupil(player)
        return seating.join(match, now, guest=player.as_seat())

    with on_behalf_of(player):
        match = change_game(game_id, join)
    if not match.seats_of(player.pk):
        message = _("That challenge was declined. To play its board, join with ?any_board=true.")
        raise Refusal("not_allowed", message)
    return match
