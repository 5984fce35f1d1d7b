import asyncio
import gc

from channels_redis.pubsub import RedisPubSubLoopLayer

from game.live import link
from game.live.news import NewsMissed


def test_the_link_keeps_one_layer_however_often_redis_is_tried(settings, monkeypatch, redis):
    backend = "channels_redis.pubsub.RedisPubSubChannelLayer"
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": {"hosts": [redis.url]}}}
    monkeypatch.setattr(link, "_RETRY_SECONDS", 0.01)
    under_test, heard, attempts = link.Link(), [], []
    exchange = under_test._exchange
    monkeypatch.setattr(
        under_test, "_exchange", lambda *given: attempts.append(1) or exchange(*given)
    )
    redis.stop()

    async def until(condition):
        async with asyncio.timeout(60):
            while not condition():
                await asyncio.sleep(0.01)

    async def run():
        running = asyncio.create_task(under_test.run(heard.append))
        await until(lambda: len(attempts) >= 5)
        redis.start()
        await until(lambda: under_test.is_up)
        gc.collect()
        layers = sum(type(each) is RedisPubSubLoopLayer for each in gc.get_objects())
        running.cancel()
        return layers

    assert asyncio.run(run()) == 1
    assert heard == [NewsMissed()]
