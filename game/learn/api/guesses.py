"""Guessing who wins a board."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from game.common.shapes import BoardId
from game.learn.api.progress import Save, learner
from game.learn.explore.findings import Guess, record_guess
from game.players.actions.guard import on_behalf_of
from game.sim.variants import variant_named

router = Router()


class BoardGuessed(Save):
    board: BoardId
    guess: Guess


class StoredGuess(BaseModel):
    guess: Guess = Field(description="The asker's first guess, which later ones do not replace.")


@router.post("/progress/board", response=StoredGuess)
def guess_winner(request: HttpRequest, body: BoardGuessed) -> dict[str, str]:
    """Records a guess at who wins a board."""
    player = learner(request, body)
    with on_behalf_of(player):
        return {"guess": record_guess(player, variant_named(body.board), body.guess)}
