"""From a host's order to the action that carries it out."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions import control, corrections, finals, members, rounds, rulings, seeding
from game.events.formats import rounds_of
from game.events.requests import ControlRequest
from game.models import Event, Player

_ON_A_MEMBER = {
    "readmit": members.readmit,
    "withdraw": members.withdraw,
    "deny": members.deny,
}
_SWITCHES = {
    "locked": "is_locked",
    "gives_names": "gives_names",
    "hides_names": "hides_names",
    "hides_standings": "hides_standings",
}


def carry_out(event: Event, order: ControlRequest, host: Player) -> None:
    if rounds_of(event):
        _require_fit_for_rounds(order)
    _dispatch(event, order, host)
    control.carry_on(event)


def _require_fit_for_rounds(order: ControlRequest) -> None:
    if order.do in ("void", "count") or order.void:
        raise Refusal("not_allowed", _("In a tournament, correct the pairing or have it replayed."))
    if order.hides_standings:
        raise Refusal("not_allowed", _("A tournament cannot hide its standings."))


def _dispatch(event: Event, order: ControlRequest, host: Player) -> None:
    game = order.game or ""
    match order.do:
        case "start":
            control.start(event)
        case "pause" | "resume":
            control.set_paused(event, order.do == "pause")
        case "end":
            control.end(event)
        case "seed":
            rounds.require_rounds(event)
            seeding.set_seeding(event, order.seeding, order.order)
        case "next":
            rounds.next_round(event, order.round)
        case "result":
            corrections.set_result(event, order.pairing, order.points, order.winner)
        case "replay":
            corrections.replay(event, order.pairing)
        case "final":
            if event.status == "running":
                control.set_paused(event, True)
            if event.activity:
                # Pupils who were left at it would miss their games.
                control.send_everyone(event, "")
            finals.make_final(event, order.size, order.format)
        case "send" if order.task:
            control.send_to_task(event, order.task)
        case "send":
            control.send_everyone(event, order.activity or "")
        case "end_game":
            control.end_game(event, game)
        case "forfeit":
            rulings.forfeit(event, game, order.seat)
        case "void" | "count":
            rulings.set_void(event, game, is_void=order.do == "void")
        case "spotlight":
            if game:
                control.require_own_game(event, game)
            event.spotlight = game
        case "set":
            for name, column in _SWITCHES.items():
                if (value := getattr(order, name)) is not None:
                    setattr(event, column, value)
        case "approve":
            members.approve(event, members.find_member(event, order.member), host)
        case "rename":
            members.rename(event, members.find_member(event, order.member), order.name)
        case "remove":
            member = members.find_member(event, order.member)
            members.remove(event, member)
            if order.void:
                rulings.void_results_of(event, member)
        case _:
            _ON_A_MEMBER[order.do](event, members.find_member(event, order.member))
