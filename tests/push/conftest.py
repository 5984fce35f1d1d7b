import pytest


@pytest.fixture
def subscribe(push_service, settings):
    """Subscribes a `Person` at the stand-in, and returns their device."""
    settings.PUSH_ORIGINS = [push_service.origin]

    def new_subscription(person, device=None):
        device = device or push_service.new_device()
        assert person.get("/api/push").json()["key"]
        assert person.api("push", **device.subscription).json() == {"subscribed": True}
        return device

    return new_subscription
