from datetime import UTC, date, datetime

import pytest

from coach.transfer.format import Setting
from domain.learner import Learner


@pytest.fixture(scope="session")
def setting():
    now = datetime(2026, 5, 10, 4, tzinfo=UTC)
    return Setting(Learner(1, now, "Asia/Shanghai"), now, date(2026, 5, 10))
