"""Reads what the history's pages show."""

import html
import json
import re


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page.split("<body")[1])).split())


def hidden_fields(page):
    return dict(re.findall('type="hidden" name="([^"]+)" value="([^"]*)"', page))


def shared(page):
    return json.loads(re.search("data-share='([^']+)'", page)[1])


def places(owner, query=""):
    players = owner.api("GET", f"/standings?{query}").json["players"]
    return [(each["name"], each["place"]) for each in players]


def follow(owner, page, label):
    """Gives the page behind the first link whose words have `label`."""
    links = re.findall(r'<a [^>]*?href="([^"]+)"[^>]*>(.*?)</a>', page, re.DOTALL)
    return owner.text(html.unescape(next(address for address, text in links if label in text)))
