"""Django's settings. Operators change them through the environment: see docs/hosts/settings.md."""

from sixdots_site.settings.accounts import *  # noqa: F403
from sixdots_site.settings.environment import *  # noqa: F403
from sixdots_site.settings.identity import *  # noqa: F403
from sixdots_site.settings.mail import *  # noqa: F403
from sixdots_site.settings.site import *  # noqa: F403
