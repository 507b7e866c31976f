"""The fixed list of files that phones may fetch, and the checks on every request."""

from functools import cache
from http import HTTPStatus
from importlib import resources
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from websockets import Headers, Request, Response

from net.transport.addresses import is_ip

SOCKET_PATH = "/table"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)


@cache
def served_files() -> dict[str, tuple[str, bytes]]:
    """Each path's type and bytes. A request only ever looks in here, and never at the disk."""
    web = resources.files("assets") / "web"
    files = {
        f"{prefix}/{file.name}": (kind, file.read_bytes())
        for prefix, folder in (("", web), ("/art", web / "art"))
        for file in folder.iterdir()
        if (kind := _TYPES.get(PurePosixPath(file.name).suffix))
    }
    files["/"] = files.pop("/index.html")
    return files


def answer(request: Request) -> Response | None:
    """None lets the request go on to open the WebSocket."""
    hosts, path = request.headers.get_all("Host"), request.path.partition("?")[0]
    if len(hosts) != 1 or not _is_address(hosts[0]):
        return _refusal(HTTPStatus.FORBIDDEN, "Open the address that the table shows, made of numbers.")
    if path == SOCKET_PATH:
        own_page = request.headers.get_all("Origin") == [f"http://{hosts[0]}"]
        return None if own_page else _refusal(HTTPStatus.FORBIDDEN, "Only the table’s own page may connect.")
    if path not in served_files():
        return _refusal(HTTPStatus.NOT_FOUND, "There is no such page. Scan the table’s code again.")
    kind, body = served_files()[path]
    keep = "max-age=3600" if path.startswith("/art/") and not path.endswith(".css") else "no-cache"
    return _response(HTTPStatus.OK, kind, body, _POLICY.format(host=hosts[0]), keep)


def _is_address(host: str) -> bool:
    """A name could be an outsider's, pointed at this machine so that their page counts as ours."""
    try:
        parts = urlsplit(f"//{host}")
        name, _ = parts.hostname or "", parts.port
    except ValueError:
        return False
    return parts.netloc == host and not {"@", "%"} & set(host) and (is_ip(name) or name == "localhost")


def _refusal(status: HTTPStatus, text: str) -> Response:
    return _response(status, "text/plain; charset=utf-8", text.encode(), "default-src 'none'", "no-store")


def _response(status: HTTPStatus, kind: str, body: bytes, policy: str, cache_control: str) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": cache_control,
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
