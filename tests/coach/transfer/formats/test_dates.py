from datetime import date

import pytest

from coach.transfer.formats.common.values import Dates, as_day


@pytest.mark.parametrize("written", ["2026-05-08T23:30:00Z", "2026-05-09", "2026/5/9 2:00", "1778283000000"])
def test_a_table_and_json_agree_on_the_day_in_the_learners_zone(setting, written):
    assert Dates(setting.zone).read(written) == as_day(written, setting) == date(2026, 5, 9)
