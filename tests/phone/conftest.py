import shutil

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from phone.build import SITE, build
from tests.browser.webkit import display, webkit  # noqa: F401
from tests.phone.handset import FOLDER, ONLY_LOOPBACK, Handset, Host

# A browser compiles WebAssembly quickly, and then optimizes what runs most. A test is over before
# that second compiling has paid for itself, so the tests turn it off. The benchmarks do not.
CHROMIUM_UNOPTIMIZED = "--js-flags=--liftoff-only"


@pytest.fixture(autouse=True)
def _webkit_unoptimized(monkeypatch):
    monkeypatch.setenv("JSC_useOMGJIT", "false")


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that all of a run's workers share."""
    folder = tmp_path_factory.getbasetemp()
    return folder if worker_id == "master" else folder.parent


@pytest.fixture(scope="session")
def built(run_folder):
    """Builds the site, once for the run."""
    site = run_folder / "phone-site"
    with FileLock(site.with_suffix(".lock")):
        if not site.exists():
            # If `make phone` has been run, it has gzipped most of the files already.
            if SITE.exists():
                shutil.copytree(SITE / "download", site / "download")
            build(site)
    return site


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


def phone_of(host, playwright, profile, **options):
    """Every phone knows the site by one address, since its storage belongs to that address."""
    url = f"http://localhost{FOLDER}"
    rules = f"MAP localhost:80 127.0.0.1:{host.server_port}, {ONLY_LOOPBACK}"
    return Handset(playwright, profile, url, CHROMIUM_UNOPTIMIZED, host_rules=rules, **options)


@pytest.fixture(scope="package")
def installed_profile(playwright, built, run_folder):
    """The storage of a phone that has been to the site, made once for the run."""
    profile, unfinished = run_folder / "installed", run_folder / "installing"
    with FileLock(profile.with_suffix(".lock")):
        if not profile.exists():
            host = Host(built)
            handset = phone_of(host, playwright, unfinished).switch_on()
            try:
                handset.install()
                handset.wait_until_checked()
            finally:
                handset.switch_off()
                host.stop()
            assert handset.errors == []
            unfinished.rename(profile)
    return profile


@pytest.fixture
def host(built, tmp_path):
    host = Host(shutil.copytree(built, tmp_path / "site"))
    yield host
    host.stop()


@pytest.fixture
def new_handset(playwright, host, tmp_path):
    """Switches on a phone, which is new or has a copy of `storage`. Script errors fail the test."""
    made = []

    def switch_on(storage=None, **options):
        profile = tmp_path / f"phone-{len(made)}"
        if storage:
            shutil.copytree(storage, profile, symlinks=True)
        made.append(phone_of(host, playwright, profile, **options))
        return made[-1].switch_on()

    yield switch_on
    for handset in made:
        handset.switch_off()
    assert [error for handset in made for error in handset.errors] == []


@pytest.fixture
def handset(new_handset, installed_profile):
    """A phone that has the app open, and no games."""
    handset = new_handset(installed_profile)
    handset.open()
    return handset
