"""The routes behind the teaching pages."""

from ninja import Router

from game.learn.api import boards, chances, course, progress, study

router = Router(tags=["learn"])
for module in (study, boards, course, chances, progress):
    router.add_router("", module.router)
