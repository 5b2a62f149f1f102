import pytest

from tests.support.desk import Hall


@pytest.fixture
def hall(booth):
    return Hall(booth)
