"""The app's clock in the tests, which starts at noon on one fixed day and then runs as usual.

So no test meets midnight, or depends on the year. A server in another process has the real clock.
"""

from datetime import date, datetime, time
from types import SimpleNamespace

from scorekeeper.services.installation import daily_backup
from scorekeeper.store import database
from scorekeeper.web.setup import clock

TODAY = date(2026, 12, 16)


def set_clock():
    """Sets it in the three modules that ask the computer for the date."""
    behind = datetime.now().astimezone() - datetime.combine(TODAY, time(12)).astimezone()
    database.datetime = clock.datetime = SimpleNamespace(now=lambda tz: datetime.now(tz) - behind)
    daily_backup.date = SimpleNamespace(today=lambda: TODAY)
