"""The site, with the catalogues in `PSEUDO_LOCALE` in place of its own."""

import os

from sixdots_site.settings import *  # noqa: F403

LOCALE_PATHS = [os.environ["PSEUDO_LOCALE"]]
