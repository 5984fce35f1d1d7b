"""Keeps the site's own solver away from a game that the asker is still playing."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.play.queries.games import as_matches, unfinished_games_of
from game.referee.match import Match
from game.referee.terms import PRESETS, modes_with
from game.sim.position import Position
from game.sim.symmetry import fingerprint
from game.sim.variants import BOARDS, VARIANTS, Variant

GUARDED_FROM_PLY = 4
"""Shorter openings are shared by so many games that guarding them would shut analysis down.

That holds for the named variants. On other boards the second line can decide the game.
"""


class FairPlay:
    """One player's guarded games of one variant, read once to judge many positions."""

    def __init__(self, player: int | None, variant: Variant) -> None:
        self._matches: list[Match] = []
        if player is not None:
            # Asked for the guarded modes, SQLite would search the finished games of those too.
            unguarded = sorted(set(PRESETS).difference(modes_with("guarded")))
            playing = unfinished_games_of(player).filter(
                status="playing", variant__in=_kin(variant)
            )
            unfinished = playing.exclude(mode__in=unguarded)
            self._matches = list(as_matches(unfinished))

    @property
    def is_guarding(self) -> bool:
        return any(map(_is_guarded, self._matches))

    def refusal(self, position: Position) -> Refusal | None:
        for match in self._matches:
            if could_help(position, match):
                message = _(
                    "This position could help in a game that you are still playing, "
                    "so the solver stays quiet until that game ends."
                )
                return Refusal("fair_play", message, game=match.id, url=f"/g/{match.id}")
        return None

    def require(self, *positions: Position) -> None:
        for position in positions:
            if refusal := self.refusal(position):
                raise refusal


def _kin(variant: Variant) -> list[str]:
    """With one pen, boards can be one game in disguise: to make a square is to avoid a path."""
    if variant.colours > 1:
        return [variant.id]
    return [name for name, each in BOARDS.items() if (each.dots, each.colours) == (variant.dots, 1)]


def require_fair_play(player: int | None, position: Position) -> None:
    FairPlay(player, position.variant).require(position)


def _is_guarded(match: Match) -> bool:
    return match.position.ply >= (GUARDED_FROM_PLY if match.variant.id in VARIANTS else 1)


def could_help(position: Position, match: Match) -> bool:
    """Whether the game stands at `position`, or at most one turn before it."""
    if position.is_over or not _is_guarded(match):
        return False
    return any(_alike(each, position) for each in _within_a_turn(match.position, position.ply))


def _within_a_turn(start: Position, ply: int) -> list[Position]:
    """The positions with `ply` lines that `start` is, or reaches by a turn's safe lines."""
    steps = ply - start.ply
    if not 0 <= steps <= start.variant.lines_per_turn:
        return []
    positions = [start]
    for _step in range(steps):
        positions = [each.play(*move) for each in positions for move in each.safe_moves()]
    return positions


def _alike(one: Position, other: Position) -> bool:
    # A fingerprint is slow on the large boards, and the degrees rule out nearly every pair.
    return _degrees(one) == _degrees(other) and fingerprint(one) == fingerprint(other)


def _degrees(position: Position) -> list[list[int]]:
    return sorted(sorted(map(int.bit_count, joined)) for joined in position.neighbours)
