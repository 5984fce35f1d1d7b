"""The topic `hall-of-fame`, which says only that the boards should be read again."""

from django.db.models import F

from game.live.news import TopicChanged, tell_after_commit
from game.live.topic import Encoder, Topic
from game.live.wire import encode
from game.models import TopicRevision


class BoardsTopic(Topic[int]):
    name = "hall-of-fame"

    def key_for(self, argument: str, player: int | None) -> str:
        return argument

    def read(self, keys: list[str]) -> dict[str, int]:
        stored = TopicRevision.objects.filter(pk=self.name).values_list("revision", flat=True)
        return {"": stored.first() or 0} if "" in keys else {}

    def revision_of(self, snapshot: int) -> str:
        return str(snapshot)

    def encoder(self, snapshot: int, now: int) -> Encoder:
        state = encode({"revision": snapshot})
        return lambda player: state


BOARDS = BoardsTopic()


def note_boards_changed() -> None:
    """Call it `one_at_a_time`."""
    if not TopicRevision.objects.filter(pk=BOARDS.name).update(revision=F("revision") + 1):
        TopicRevision.objects.create(pk=BOARDS.name, revision=1)
    tell_after_commit(TopicChanged(BOARDS.name))
