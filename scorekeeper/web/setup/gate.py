"""Only this module decides who gets in. A route with no rule lets nobody in."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, abort, current_app, g, jsonify, render_template, request, session
from flask.typing import ResponseReturnValue
from flask_wtf import CSRFProtect

from scorekeeper.exchange.limits import MAX_FILE_BYTES
from scorekeeper.services.access.links import Access, Role, access_by_digest
from scorekeeper.services.access.throttle import try_key
from scorekeeper.web.setup.proxies import caller, is_served
from scorekeeper.web.setup.sessions import Sessions

MAX_REQUEST_BYTES = 64 * 1024
# An upload needs room for the form around its file.
MAX_UPLOAD_REQUEST_BYTES = MAX_FILE_BYTES + 256 * 1024
PUBLIC = "public"
TOO_FAR = (
    "This Golf Scorekeeper only answers devices on its own network. "
    "Join the same Wi-Fi as its computer, turn off any VPN, and try again."
)

_View = TypeVar("_View", bound=Callable[..., object])
_READS = ("GET", "HEAD", "OPTIONS")
_csrf = CSRFProtect()


def needs(role: Role) -> Callable[[_View], _View]:
    """Opens a view to this role and those above it."""
    return lambda view: _marked(view, "access_rule", role)


def public(view: _View) -> _View:
    return _marked(view, "access_rule", PUBLIC)


def takes_upload(view: _View) -> _View:
    """Lifts the limit on a request's size to that of an upload."""
    return _marked(view, "takes_upload", True)


def also_admits(find: Callable[..., Access | None]) -> Callable[[_View], _View]:
    """Lets a view admit a browser whose link was replaced. `find` gets the view's arguments."""
    return lambda view: _marked(view, "also_admits", find)


def access() -> Access:
    """Gives the group and role of whoever is asking. Only views behind the gate may call it."""
    granted: Access = g.access
    return granted


def group_id() -> int:
    return access().group_id


def may(role: str) -> bool:
    granted: Access | None = g.get("access")
    return granted is not None and granted.role.includes(Role(role))


def let_in(granted: Access) -> None:
    """Remembers this browser for a year. An owner who scans a guest's code stays the owner."""
    held = _by_cookie()
    if held and held.group_id == granted.group_id and held.role.includes(granted.role):
        granted = held
    elif held and held.group_id != granted.group_id:
        session.pop("game", None)
    session.permanent = True
    session["link"] = granted.digest


def is_let_in() -> bool:
    return _by_cookie() is not None


def wants_json() -> bool:
    return request.path.startswith(("/api/", "/healthz"))


def init_app(app: Flask) -> None:
    app.session_interface = Sessions(app)
    _csrf.init_app(app)
    app.before_request(_refuse_far_callers)
    app.before_request(_check)


def _marked(view: _View, name: str, value: object) -> _View:
    setattr(view, name, value)
    return view


def _refuse_far_callers() -> ResponseReturnValue | None:
    if is_served():
        return None
    if wants_json():
        return jsonify(error=TOO_FAR), 403
    return render_template("entry/too_far.html", message=TOO_FAR), 403


def _check() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    rule = PUBLIC if request.endpoint == "static" else getattr(view, "access_rule", None)
    key = _bearer_key()
    if rule != PUBLIC:
        granted = _by_cookie() if key is None else try_key(key, caller())
        if granted is None and "link" in session and (find := getattr(view, "also_admits", None)):
            granted = find(**(request.view_args or {}))
        if granted is None:
            abort(401)
        g.access = granted
        if view is None:
            return  # Flask goes on to answer 404 or 405.
        if not isinstance(rule, Role) or not granted.role.includes(rule):
            abort(403, _refusal(rule))
    if request.method not in _READS:
        _check_size(view)
        # Another site can make a browser send its cookie, but not a key.
        if key is None:
            _csrf.protect()


def _check_size(view: object) -> None:
    if getattr(view, "takes_upload", False):
        request.max_content_length = request.max_form_memory_size = MAX_UPLOAD_REQUEST_BYTES
    limit, size = request.max_content_length or 0, request.content_length
    if not size:
        # A body sent in chunks states no length, and would be cut off at the limit without a word.
        request.max_content_length = limit + 1
        size = len(request.get_data())
    if size > limit:
        abort(413)


def _bearer_key() -> str | None:
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    return key.strip() if scheme.lower() == "bearer" and wants_json() else None


def _by_cookie() -> Access | None:
    digest = session.get("link")
    return access_by_digest(digest) if digest else None


def _refusal(rule: object) -> str:
    if rule is Role.SCORER:
        return "This link is for watching. Ask someone at the table for an invitation to score."
    return "Only the group’s owner can do that."
