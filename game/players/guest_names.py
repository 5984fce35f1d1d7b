"""The name that a guest has until they choose one."""

import secrets
from functools import cache
from itertools import product

from django.utils.translation import gettext as _


def friendly_name() -> str:
    return secrets.choice(all_friendly_names())


def all_friendly_names() -> list[str]:
    # Translators: for made-up names: 20 or more kind words, with plain commas between.
    # Each must agree with every animal, so give them all in one gender.
    adjectives = _(
        "Bold,Brave,Bright,Brisk,Calm,Clever,Cosmic,Curious,Daring,Eager,Gentle,Happy,"
        "Jolly,Keen,Kind,Lively,Lucky,Merry,Mighty,Nimble,Plucky,Quick,Sunny,Swift,Wise,Witty"
    )
    # Translators: 20 or more animals of that one gender. None may be an insult or slang.
    animals = _(
        "Badger,Bison,Crane,Dolphin,Falcon,Finch,Gecko,Hare,Hedgehog,Heron,Ibis,Koala,Lemur,"
        "Llama,Lynx,Marten,Newt,Otter,Owl,Panda,Penguin,Puffin,Robin,Tiger,Walrus,Wren"
    )
    # Translators: a made-up name, in the order of your language.
    pattern = _("%(adjective)s %(animal)s")
    return _combined(pattern, adjectives, animals)


@cache
def _combined(pattern: str, adjectives: str, animals: str) -> list[str]:
    pairs = product(adjectives.split(","), animals.split(","))
    return [pattern % {"adjective": adjective, "animal": animal} for adjective, animal in pairs]
