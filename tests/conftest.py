import os

import pytest
from hypothesis import HealthCheck, settings

import sirtommy_widget as st

os.environ["MPLBACKEND"] = "agg"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _default_language():
    yield
    st.set_language(None)
