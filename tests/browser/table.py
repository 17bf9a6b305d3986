"""A player at the game's page, who counts their taps."""

from playwright.sync_api import expect

# The page ignores a tap that comes just after one on the same spot, and tests tap faster than
# people. So each phone runs this script, which moves such an earlier tap back in time. It leaves
# alone a tap that `bounce` makes.
DELIBERATE_TAPS = """addEventListener("click", ({ clientX, clientY }) => {
    const tap = JSON.parse(localStorage.getItem("golf:tap"));
    if (tap && !window.isBounce && Math.hypot(clientX - tap.x, clientY - tap.y) <= 30)
        localStorage.setItem("golf:tap", JSON.stringify({ ...tap, at: 0 }));
    window.isBounce = false;
}, { capture: true })"""
UNTIL_KEPT = """async () => {
    await navigator.serviceWorker.ready;
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    for (const url of [location.href, ...loaded.filter((url) => /static/.test(url))])
        while (!(await caches.match(url))) await new Promise((go) => setTimeout(go, 50));
}"""


class Player:
    def __init__(self, page, game=None):
        self.page = page
        self.taps = 0
        if game:
            page.goto(f"/games/{game}")

    def key(self, name):
        return self.page.get_by_role("button", name=str(name).replace("-", "−"), exact=True)

    def tap(self, *names):
        for name in names:
            self.touch(self.key(name))

    def touch(self, target):
        target.tap()
        self.taps += 1

    def cell(self, hole, seat):
        return self.page.locator(f'[data-box="{hole}-{seat}"]')

    def is_on(self, name, hole):
        expect(self.page.locator("#pad h2")).to_contain_text(f"{name} Hole {hole}")
        expect(self.page.locator("#pad")).to_be_visible()

    def reads(self, text):
        expect(self.page.locator("#line")).to_contain_text(text)

    def sees_totals(self, *totals):
        shown = [str(total).replace("-", "−") for total in totals]
        expect(self.page.locator(".scorecard td.total b")).to_have_text(shown)

    def all_saved(self):
        expect(self.page.locator("#unsaved")).to_be_empty()

    def has_kept_the_page(self):
        """Waits until the service worker has the page and all its files."""
        self.page.evaluate(UNTIL_KEPT)


def bounce(page, x, y):
    """Taps a spot by accident, which the page may take for the second half of a double tap."""
    page.evaluate("window.isBounce = true")
    page.touchscreen.tap(x, y)


def scores(client, game):
    return [player["scores"] for player in client.game(game)["players"]]
