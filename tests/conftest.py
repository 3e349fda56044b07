import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """Skip a test that needs the public corpora when no mirror of them is named."""
    if not os.environ.get("FIGLANG_DATA"):
        pytest.skip("FIGLANG_DATA is not set")
