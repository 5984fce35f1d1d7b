"""A lasting class driven through its routes and forms, with no server."""

from game.accounts.runner import take_step
from tests.events.classroom import Classroom, ok
from tests.support.people import Person


class School:
    def __init__(self, pupils="Ada Lovelace\nBo Chen", teacher=None, name="7B"):
        self.teacher = teacher or Person().signed_up("Ms Noether")
        self.id = ok(self.teacher.api("groups", name=name, pupils=pupils))["id"]
        self.path = f"/class/{self.id}"

    def pupils(self):
        return {
            each["name"]: each for each in ok(self.teacher.get(f"/api/groups/{self.id}"))["pupils"]
        }

    def seat(self, name, device=None, **more):
        device = device or Person()
        ok(device.api("cards", card=self.pupils()[name]["card"], **more))
        return device

    def lesson(self, *names):
        room = Classroom(host=self.teacher, group=self.id)
        for name in names:
            room.pupils[name] = self.seat(name)
            ok(room.post(name, "join"))
        return room

    def change(self, who, do, **form):
        """Sends a form of a pupil's page, and returns the page that follows."""
        path = f"{self.path}/register/{self.pupils()[who]['id']}"
        return self.teacher.post(path, {"do": do, **form}, follow=True).content.decode()

    def invitation(self):
        return self.teacher.get(f"{self.path}/settings").context["invitation"]

    def share_with(self, name):
        colleague = Person().signed_up(name)
        assert colleague.post(self.invitation()).url == self.path
        return colleague


def name_at(device):
    return ok(device.get("/api/me"))["name"]


def finish_deleting():
    while take_step():
        pass
