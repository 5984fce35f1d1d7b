"""Uses what 72c7a26 added, for `make_data`, and reads it back, for the tests as well."""

from datetime import UTC, datetime, timedelta

from tests.released.client import play
from tests.support.services import wait_until

CLOCK = {"seconds": 3600, "increment": 5}


def use_features(site):
    rate_matches(site)
    make_tokens(site)
    leave_offers(site)
    block_and_challenge(site)
    learn(site)
    site.people["Mo"].submit("/admin/texts", place="about", text="Run by the maths club.")
    # Last, because a player who is gone from an event's game soon loses it.
    hold_events(site)


def remember(site, label, game_id, *names):
    site.games[label] = {"id": game_id, "players": list(names)}
    return [site.people[name].open(game_id) for name in names]


def rate_matches(site):
    grace, alan = site.account("Grace"), site.account("Alan")

    def paired_game():
        return [each.post("/api/seeks", rated=True)["game"] for each in (grace, alan)][-1]

    game_id = wait_until(paired_game)
    for number in (1, 2):
        tabs = remember(site, f"paired and rated {number}", game_id, "Grace", "Alan")
        play(tabs, 4)
        game_id = tabs[1].change("resign")["next"]
    wait_until(lambda: grace.get("/api/me")["ratings"])
    first = play(
        site.start("rated match, first game", "friend", grace, alan, rated=True, clock=CLOCK)
    )
    play(remember(site, "rated match, second game", first["next"], "Grace", "Alan"), 2)
    play(site.start("house bot", "friend", alan, opponent="Doodle Bot"), 2)


def make_tokens(site):
    robot, grace = site.account("Robbie"), site.people["Grace"]
    robot.post("/api/me/bot")
    for name in ("Robbie", "Grace"):
        site.tokens[name] = site.people[name].post("/api/tokens", label="Laptop")["token"]
    revoked = grace.post("/api/tokens", label="Lost")
    assert grace.request("DELETE", f"/api/tokens/{revoked['id']}").ok
    site.tokens["revoked"] = revoked["token"]


def leave_offers(site):
    ada, zoe, li = (site.people[name] for name in ("Ada", "Zoë", "李明"))
    tabs = site.start("takeback asked", "friend", ada, zoe)
    play(tabs, 3)
    tabs[0].change("takeback")
    tabs = site.start("rematch offered by two", "friend", ada, zoe, li, variant="three-players")
    play(tabs)
    for tab in (tabs[0], tabs[2]):
        tab.change("rematch")
    play(site.start("slow game", "friend", ada, zoe, clock={"days": 3}), 3)


def block_and_challenge(site):
    grace, alan = site.people["Grace"], site.people["Alan"]
    site.start("challenge", "friend", grace, opponent="Ada")
    grace.post("/api/blocks", name="Zoë")
    alan.post("/api/me/challenges", challenges=False)


def learn(site):
    pupil, today = site.people["Pupil"], datetime.now(UTC).date().isoformat()
    pupil.post("/api/progress/carry-over", easy=4, solved=3, clean=2, days=5, in_a_row=2)
    pupil.post("/api/progress/run", grade="medium", number=1, trail="x")
    pupil.post("/api/progress/daily", date=today, trail="xh")
    for number in (2, 4):
        position = pupil.get("/api/course/step", chapter="poison", number=number)["position"]
        poison = position["poison"][position["turn"]]
        lines = " ".join("ABCDEF"[a] + "ABCDEF"[b] for a, b in poison)
        pupil.post("/api/progress/course", chapter="poison", number=number, solution=lines)


class Event:
    def __init__(self, site, label, host, *members, **options):
        self.site, self.label, self.host, self.members = site, label, site.people[host], members
        code = self.host.post("/api/events", name=label, **options)["code"]
        self.path = f"/api/events/{code}"
        site.events[label] = {"code": code, "host": host, "members": members}
        self.ids = {name: self.join(name) for name in members}

    def join(self, name):
        member = self.site.people.get(name) or self.site.guest(name)
        return member.post(f"{self.path}/join", name=name)["you"]["member"]

    def control(self, do, **fields):
        self.host.post(f"{self.path}/control", do=do, **fields)
        return self

    def play_round(self, label, lines=None):
        """Everyone plays one game: to its end, or until it has `lines`."""
        people = self.site.people
        for name in self.members:
            people[name].post(f"{self.path}/ready", ready=True)

        def games():
            found = {name: people[name].get(self.path)["you"]["game"] for name in self.members}
            return all(found.values()) and found

        found = wait_until(games, 60)
        for number, game_id in enumerate(dict.fromkeys(found.values())):
            names = [name for name in found if found[name] == game_id]
            play(remember(self.site, f"{self.label}: {label} {number}", game_id, *names), lines)
        return self


def hold_events(site):
    site.guest("Teacher")
    ended = Event(site, "Ended class", "Teacher", "Amy", "Ben", "Cem", "Dua", kind="class")
    ended.control("start").play_round("first").play_round("second").play_round("called off", 2)
    ended.control("rename", member=ended.ids["Ben"], name="Benjamin")
    ended.control("remove", member=ended.ids["Dua"]).control("end")

    arena = Event(site, "Ended arena", "Ada", "Grace", "Robbie", kind="arena", bots=True)
    arena.control("start").play_round("first").play_round("second").control("end")

    starts_at = (datetime.now(UTC) + timedelta(days=20)).isoformat()
    Event(site, "Coming arena", "Ada", "Alan", kind="arena", public=True, starts_at=starts_at)

    paused = Event(site, "Paused class", "Teacher", "Eva", "Finn", "Gus", kind="class")
    paused.control("start").play_round("unfinished", 2)
    for activity in ("lesson", "five-dots"):
        paused.control("send", activity=activity)
        site.people["Eva"].post(f"{paused.path}/finished", activity=activity)
    paused.control("pause").control("set", locked=True)
    site.guest("Finn at home").post(f"{paused.path}/reclaim", name="Finn")

    running = Event(site, "Running class", "Teacher", "Hal", "Ida", "Jo", "Kim", kind="class")
    running.control("start").play_round("first").play_round("under way", 2)
    arena = Event(
        site, "Running arena", "Zoë", "Lou", "Max", kind="arena", minutes=720, clock=CLOCK
    )
    arena.control("start").play_round("first").play_round("under way", 2)


def read_features(people, events):
    """What the site says of them, less whatever depends on the time or on who is connected."""

    def event_as_seen_by(name, code):
        state = people[name].get(f"/api/events/{code}")
        kept = ("id", "name", "wins", "losses", "points", "game", "finished")
        return {
            **{key: state[key] for key in ("kind", "name", "status", "you")},
            **{key: state.get(key) for key in ("activity", "locked", "requests", "removed")},
            "members": [{key: each[key] for key in kept} for each in state.get("members", [])],
        }

    def event(code, host, members):
        return {
            "seen": {name: event_as_seen_by(name, code) for name in (host, members[0])},
            "spreadsheet_names": sorted(
                row.split(",")[0]
                for row in people[host].page(f"/api/events/{code}/results.csv").splitlines()[1:]
                # Pupils who were removed have no rank, and the release left them out.
                if row.split(",")[1] != '""'
            ),
        }

    progress = people["Pupil"].get("/api/progress")
    return {
        "events": {label: event(**each) for label, each in events.items()},
        "blocks": {name: people[name].get("/api/blocks") for name in ("Grace", "Alan")},
        "progress": {part: progress[part] for part in ("run", "course")},
        "ratings": {
            name: round(people[name].get("/api/me")["ratings"]["classic"]["rating"])
            for name in ("Grace", "Alan")
        },
    }
