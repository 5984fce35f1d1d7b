from django.db import models
from django.utils.translation import gettext as _


class SolverEvidence(models.Model):
    """The fields of `game.sim.suspicion.Evidence`."""

    hard_positions = models.IntegerField(default=0)
    hard_finds = models.IntegerField(default=0)
    surprise = models.FloatField(default=0)

    class Meta:
        abstract = True

    @property
    def odds(self) -> str:
        """The surprise in words, or nothing if luck would usually do as well."""
        if round(10 ** min(self.surprise, 9)) < 2:
            return ""
        times = f"{round(10**self.surprise):,}" if self.surprise < 9 else f"10^{self.surprise:.0f}"
        return _("1 in %s") % times
