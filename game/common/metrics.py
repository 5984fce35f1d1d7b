"""What this process counts as it works. `/metrics` adds the gauges."""

from prometheus_client import Counter, Histogram

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

MOVE_SECONDS = Histogram(
    "sixdots_move_seconds", "From reading a move to its stored state.", buckets=_BUCKETS
)
_AI_SECONDS = Histogram(
    "sixdots_ai_seconds", "Time the AI took to choose its reply.", ["method"], buckets=_BUCKETS
)
AI_LOOKUP_SECONDS = _AI_SECONDS.labels("lookup")
AI_SEARCH_SECONDS = _AI_SECONDS.labels("search")
REFUSALS = Counter("sixdots_refusals", "Requests and socket messages refused.", ["code"])
