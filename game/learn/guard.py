"""What every answer from the solver passes first."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query

from game import limits
from game.common.refusal import Refusal
from game.common.shared_limits import spend_shared
from game.learn.queries.finale import has_won_finale, unfinished_finale_games
from game.play.actions.change import change_game
from game.play.queries.fair_play import FairPlay, could_help
from game.play.queries.games import as_matches
from game.players.actor import current_player_id
from game.referee.match import Match
from game.referee.turns import note_hint
from game.sim.course import is_in_an_endgame_step
from game.sim.position import Position
from game.sim.variants import CLASSIC, Variant

AskFirst = Annotated[
    bool, Query(description="Refuse with `finale_at_stake` rather than void a finale game.")
]


def spend_analysis(request: HttpRequest) -> None:
    spend_shared(request, limits.ANALYSES_PER_BROWSER, limits.ANALYSES_PER_ADDRESS)


class Guard(FairPlay):
    """Fair play and the course's finale, for which an answer about a game counts as a hint.

    With `ask_first` such an answer is refused instead, so that a page can ask its reader.
    """

    def __init__(self, player: int | None, variant: Variant, *, ask_first: bool) -> None:
        super().__init__(player, variant)
        self._finales: list[Match] = []
        if player is not None and variant is CLASSIC:
            self._finales = as_matches(unfinished_finale_games(player))
        self._asks_first = ask_first and bool(self._finales) and not has_won_finale(player)

    def refusal(self, position: Position) -> Refusal | None:
        refusal = super().refusal(position)
        if refusal is None and self._asks_first:
            for match in self._helped_by(position):
                return Refusal("finale_at_stake", game=match.id, url=f"/g/{match.id}")
        return refusal

    def reveal(self, *positions: Position) -> None:
        """Raises a refusal, or else notes the help that an answer about these positions gives."""
        self.require(*positions)
        for match in self._helped_by(*positions):
            change_game(match.id, note_hint, known=match)

    def _helped_by(self, *positions: Position) -> list[Match]:
        return [
            match for match in self._finales if any(could_help(each, match) for each in positions)
        ]


def reveal(request: HttpRequest, *positions: Position, ask_first: bool) -> None:
    """`Guard.reveal`, except that the course's endgames are lessons, and open to everyone."""
    if not is_in_an_endgame_step(positions[0]):
        guard = Guard(current_player_id(request), positions[0].variant, ask_first=ask_first)
        guard.reveal(*positions)
