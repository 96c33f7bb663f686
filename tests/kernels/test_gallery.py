"""Each kernel in one of its types. beside_allclose.py tries all of them, on ten seeds."""

import pytest
from beside_allclose import verdicts
from whole_gallery import GALLERY


@pytest.mark.parametrize("number, name", list(enumerate(GALLERY)), ids=GALLERY)
def test_the_verdict_is_right(number, name, tmp_path):
    entry = GALLERY[name]
    _, report = verdicts(entry, entry.types[number % len(entry.types)], number, tmp_path)
    assert report.verdict == ("pass" if entry.is_right else "fail"), report
