"""What is stored."""

# ruff: noqa: F401

from game.models.attendance import Attendance, Heartbeat, Process
from game.models.clock_gap import ClockGap
from game.models.departure import Departure
from game.models.entry import Entry
from game.models.event import Event, FinishedActivity, Fixture, Host, Member, Pairing
from game.models.game import Game
from game.models.group import Group, Pupil, Teacher
from game.models.homework import ChanceTotals, Mistake, Task, Work
from game.models.lobby import Block, PairingHistory, Seek
from game.models.login import Login
from game.models.mail import OwedMail
from game.models.moderation import Notice, Report, Ruling
from game.models.player import Account, BlockedName, Player
from game.models.progress import Attempt, PuzzleTotals
from game.models.push import PushKey, PushNotice, PushSubscription
from game.models.rating import Rating, RatingChange, SuspectPair
from game.models.revocation import Revocation
from game.models.site_text import SiteText
from game.models.sitting import Sitting
from game.models.standing import SearchKey, Standing, Tally
from game.models.token import Token
from game.models.topic import TopicRevision
