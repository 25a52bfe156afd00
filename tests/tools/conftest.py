import pytest

from proofcheck.tools.prove.formal import Solver


@pytest.fixture(scope="module")
def solver():
    with Solver() as found:
        yield found
