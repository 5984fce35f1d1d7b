from ninja import Router

router = Router(tags=["hall_of_fame"])
