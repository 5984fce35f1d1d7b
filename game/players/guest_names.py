"""The name that a guest has until they choose one."""

import secrets

from django.utils.translation import gettext as _


def friendly_name() -> str:
    # Translators: words for generated names; any number of them, with commas between.
    adjectives = _(
        "Bold,Brave,Bright,Brisk,Calm,Clever,Cosmic,Curious,Daring,Eager,Gentle,Happy,"
        "Jolly,Keen,Kind,Lively,Lucky,Merry,Mighty,Nimble,Plucky,Quick,Sunny,Swift,Wise,Witty"
    )
    animals = _(
        "Badger,Bison,Crane,Dolphin,Falcon,Finch,Gecko,Hare,Hedgehog,Heron,Ibis,Koala,Lemur,"
        "Llama,Lynx,Marten,Newt,Otter,Owl,Panda,Penguin,Puffin,Robin,Tiger,Walrus,Wren"
    )
    return _("%(adjective)s %(animal)s") % {
        "adjective": secrets.choice(adjectives.split(",")),
        "animal": secrets.choice(animals.split(",")),
    }
