import pytest

from tests.support.managing import manager_of, priced


@pytest.fixture(params=["admin", "member"])
def ana(request, project):
    return manager_of(project, request.param)


@pytest.fixture
def shop(site):
    site.routes["/kettle"] = priced(40)
    return site.url("/kettle")
