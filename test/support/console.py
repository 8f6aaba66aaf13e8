"""The console node, and a person at its page."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from .ros import PATIENCE_S

expect.set_options(timeout=PATIENCE_S * 1000)


def start_console(nodes, **parameters):
    """Start the console on a free port, unless one is given, and return the address that it prints."""
    before = len(nodes.log())
    nodes.start(console={"port": 0, **parameters})
    # With no logger's prefix: a logged line would also go to /rosout, token and all.
    printed = re.compile(r"^The teaching page is at (\S+)\n", re.MULTILINE)
    return nodes.wait_for(lambda: printed.search(nodes.log(), before), "the address")[1]


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        reason = "there is no `chromium` on PATH"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@contextmanager
def visit(browser, address, **options):
    """Open the page in a fresh profile. A script's error, or a request to anywhere else, fails the test."""
    with browser.new_context(**options) as context:
        page, errors, requests = context.new_page(), [], []
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        yield page
        assert not errors
        assert all(url.startswith(address.partition("#")[0]) for url in requests)


def object_id_at(page, pixel):
    """Return the id of the outlined object at a pixel of the camera's picture."""
    return page.wait_for_function(
        """([x, y]) => {
            const outlines = [...document.querySelectorAll("#outlines polygon")];
            const place = outlines.findIndex((outline) => outline.isPointInFill(new DOMPoint(x, y)));
            return document.querySelectorAll(".tag")[place]?.value;
        }""",
        arg=list(pixel),
        polling=100,
    ).json_value()


def tag_at(page, pixel):
    return page.locator(f'.tag[value="{object_id_at(page, pixel)}"]')


def click_at(page, pixel):
    tag, picture = tag_at(page, pixel), page.locator("#picture")
    scale = picture.bounding_box()["width"] / int(picture.get_attribute("width"))
    page.locator("#stage").click(position={"x": pixel[0] * scale, "y": pixel[1] * scale})
    expect(tag).to_have_attribute("aria-pressed", "true")


def say(page, text):
    """Send a sentence, and return the robot's reply."""
    page.get_by_label("Sentence").fill(text)
    page.keyboard.press("Enter")
    return last_reply(page)


def last_reply(page):
    expect(page.get_by_role("log")).to_have_attribute("aria-busy", "false")
    replies = page.locator(".message.robot:not(.overheard)")
    return replies.nth(replies.count() - 1)
