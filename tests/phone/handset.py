"""A static host for the built site, and a phone's Chromium whose storage outlasts a restart."""

import gzip
import json
import os
import signal
import sqlite3
import threading
from contextlib import closing, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Error, expect

from tests.browser.conftest import PHONE, find_chromium
from tests.browser.table import DELIBERATE_TAPS

# Python takes many seconds to start on a busy machine.
PATIENCE_MS = 120_000
FOLDER = "/some/folder/"
ONLY_LOOPBACK = "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# Holds requests back from Python, as while it starts. `release` lets through those that it picks.
HOLD_PYTHON = """
    const post = Worker.prototype.postMessage, held = [];
    Worker.prototype.postMessage = function (...sent) { held.push([this, sent]); };
    // The shell must not hear that Python has started, however soon it does.
    let open;
    const released = new Promise((resolve) => (open = resolve));
    Object.defineProperty(Worker.prototype, "onmessage", {set(hear) {
        this.addEventListener("message", (event) => released.then(() => hear(event)));
    }});
    window.release = (picks = () => true) => {
        open();
        Worker.prototype.postMessage = post;
        for (const [worker, sent] of held) if (picks(sent[0])) worker.postMessage(...sent);
    };
"""
# A tap lets the share sheet open for five seconds, and a busy machine may need longer for the file.
LASTING_TAP = """
    Object.defineProperty(navigator, "userActivation", {value: {isActive: true}});
"""


class Host(ThreadingHTTPServer):
    """Serves `site` from a sub-folder. It stops halfway through a file if `cuts` says so."""

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), partial(_Files, host=self))
        self.site, self.cuts, self.asked, self.sent = site, lambda size: False, [], 0
        self.url = f"http://127.0.0.1:{self.server_port}{FOLDER}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A browser that is killed hangs up."""


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, *arguments, host):
        super().__init__(*arguments, directory=host.site)

    def parse_request(self):
        """Notes every request, whatever its method."""
        understood = super().parse_request()
        self.server.asked.append(self.path)
        return understood

    def translate_path(self, path):
        inside = path.startswith(FOLDER)
        return super().translate_path(path.removeprefix(FOLDER) if inside else "/outside")

    def copyfile(self, source, target):
        data = source.read()
        data = data[: len(data) // 2] if self.server.cuts(len(data)) else data
        self.server.sent += len(data)
        target.write(data)

    def log_message(self, *_):
        pass


class Handset:
    """`page` is the shell, and `app` is the frame that has the app's own pages."""

    def __init__(self, playwright, profile, url, *flags, host_rules=ONLY_LOOPBACK, **options):
        self.playwright, self.profile, self.url, self.options = playwright, profile, url, options
        self.flags = [f"--host-resolver-rules={host_rules}", "--no-proxy-server", *flags]
        self.errors, self.context, self.page = [], None, None

    def switch_on(self):
        self.context = self.playwright.chromium.launch_persistent_context(
            self.profile,
            executable_path=find_chromium(),
            args=self.flags,
            # Only the celebration heeds this, and it would be drawn for four seconds.
            reduced_motion="reduce",
            **PHONE | self.options,
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(DELIBERATE_TAPS)
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.page = self.context.pages[0]
        return self

    def switch_off(self):
        with suppress(Error):
            self.context.close()

    def processes(self):
        """Gives the ids of the browser's processes. The first leads the group that all are in."""
        session = self.context.browser.new_browser_cdp_session()
        found = session.send("SystemInfo.getProcessInfo")["processInfo"]
        session.detach()
        # The leader may be a script that started the browser, which the browser does not list.
        leader = os.getpgid(next(each["id"] for each in found if each["type"] == "browser"))
        return [leader, *(each["id"] for each in found if each["id"] != leader)]

    def kill(self):
        """Ends the browser as a phone that needs the memory does: at once, with no warning."""
        os.killpg(self.processes()[0], signal.SIGKILL)
        self.switch_off()

    def restart(self):
        self.switch_off()
        return self.switch_on().open()

    def install(self):
        self.page.goto(self.url)
        return self.start_playing()

    def start_playing(self):
        self.page.get_by_role("button", name="Start playing").click()
        return self.shown()

    def open(self, path=""):
        """Opens the site afresh, as from the home screen, or at one of the app's addresses."""
        self.page.goto("about:blank")
        self.page.goto(self.url + (f"#{path}" if path else ""))
        return self.shown()

    def shown(self):
        expect(self.page.locator("#app")).to_be_visible(timeout=PATIENCE_MS)
        return self.app

    @property
    def app(self):
        return self.page.main_frame.child_frames[0]

    def go(self, path):
        self.app.goto(f"{self.url}app{path}")
        return self.app

    def api(self, method, path, body=None):
        """Calls the API from the page in view, and gives the JSON of its answer."""
        return self.app.evaluate(
            """async ([method, url, body]) => {
                const token = document.querySelector('meta[name="csrf-token"]').content;
                const headers = {"Content-Type": "application/json", "X-CSRFToken": token};
                const sent = body ? JSON.stringify(body) : undefined;
                return (await fetch(url, {method, headers, body: sent})).json();
            }""",
            [method, f"{self.url}app/api/v1{path}", body],
        )

    def start_game(self, **choices):
        game = self.api("POST", "/games", {"players": ["Ann", "Bo"]} | choices)["id"]
        self.go(f"/games/{game}")
        return game

    def scores(self, game):
        return [player["scores"] for player in self.api("GET", f"/games/{game}")["players"]]

    def in_shell(self, module, call):
        """Calls a function of one of the shell's modules."""
        return self.page.evaluate(f"import('./{module}.js').then((module) => module.{call})")

    def wait_until(self, module, call):
        """Repeats a call until it gives a true value. `wait_for_function` would not await it."""
        for _ in range(PATIENCE_MS // 100):
            if self.in_shell(module, call):
                return
            self.page.wait_for_timeout(100)
        raise TimeoutError(call)

    def wait_until_checked(self):
        """After a start, the shell fetches the photo reader and asks the host for its release.

        A test that changed the host or fetched a release before that would race with it.
        """
        self.page.wait_for_function(
            "(list) => performance.getEntriesByName(list).length",
            arg=f"{self.url}download/release.json",
            polling=100,
        )

    def wait_until_kept(self):
        self.wait_until("storage", "note('game').then((game) => Boolean(game?.page))")

    def take_out(self, link, target):
        """Saves the stored database, or the backup, from the shell's page for that."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}#rescue")
        with self.page.expect_download() as download:
            self.page.locator(f"#{link}").click()
        download.value.save_as(target)
        return target


def revision_of(file, games=1):
    """Gives the schema's revision in a database, which must hold that many games."""
    with closing(sqlite3.connect(file)) as stored:
        assert stored.execute("SELECT count(*) FROM games").fetchone() == (games,)
        return stored.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def unpack(site):
    """Gives the files of the site's release, by their paths."""
    release = json.loads((site / "download" / "release.json").read_bytes())
    return {
        file["path"]: gzip.decompress((site / "download" / f"{file['digest']}.bin").read_bytes())
        for file in release["files"] + release["later"]
    }
