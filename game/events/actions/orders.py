"""From a host's order to the action that carries it out."""

from game.events.actions import control, members, rulings
from game.events.requests import ControlRequest
from game.models import Event

_ON_A_MEMBER = {"readmit": members.readmit, "approve": members.approve, "deny": members.deny}
_SWITCHES = {
    "locked": "is_locked",
    "gives_names": "gives_names",
    "hides_names": "hides_names",
    "hides_standings": "hides_standings",
}


def carry_out(event: Event, order: ControlRequest) -> None:
    game = order.game or ""
    match order.do:
        case "start":
            control.start(event)
        case "pause" | "resume":
            control.set_paused(event, order.do == "pause")
        case "end":
            control.end(event)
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
        case "rename":
            members.rename(event, members.find_member(event, order.member), order.name)
        case "remove":
            member = members.find_member(event, order.member)
            members.remove(event, member)
            if order.void:
                rulings.void_results_of(event, member)
        case _:
            _ON_A_MEMBER[order.do](event, members.find_member(event, order.member))
