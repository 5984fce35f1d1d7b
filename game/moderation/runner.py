"""Keeps this process's copy of the site's notice fresh."""

from game.live.jobs import Job
from game.moderation.site_texts import notice_board

JOBS = [Job(lambda database: database.read(notice_board.read))]
