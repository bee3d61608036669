"""The panel in a real browser, and its guards, on a server of the tests' own."""

import json
import os
import shutil
import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection

import numpy as np
import pytest
import soundfile
from playwright.sync_api import expect, sync_playwright
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from firmware_app.hardware.button import EnterKey
from firmware_app.hardware.display import SimulatedDisplay
from firmware_app.hardware.microphone import SimulatedMicrophone
from firmware_app.kiosk.panel.accounts import owner_of_peer
from firmware_app.kiosk.panel.server import LONGEST_MESSAGE, MOST_PAGES, serving
from firmware_app.kiosk.parts import Parts
from firmware_app.messages import SAMPLE_RATE, Evidence, GuidepostError

expect.set_options(timeout=40_000)


@pytest.fixture
def port(running):
    with serving(running.paths, 0) as port:
        yield port


@pytest.fixture(scope="module")
def browser(say, tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    recording = tmp_path_factory.mktemp("browser") / "question.wav"
    speech = say("What is the capital of France?")
    soundfile.write(recording, np.pad(speech, SAMPLE_RATE), SAMPLE_RATE)
    flags = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={recording}",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def page(browser, port):
    """At a small phone's size. It may load only from the panel, and raise no error."""
    with closing(browser.new_page(viewport={"width": 360, "height": 640})) as page:
        loaded, errors = [], []
        page.on("request", lambda request: loaded.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://localhost:{port}/")
        expect(page.locator("#screen[src]")).to_be_visible()
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not errors
    assert all(url.startswith((f"http://localhost:{port}/", "data:")) for url in loaded)


def type_question(page, text):
    page.get_by_label("Question", exact=True).fill(text)
    page.keyboard.press("Enter")


def open_socket(port, host="localhost:9000", origin="http://localhost:9000"):
    """As through `ssh -L`, the browser's port is not the server's."""
    tunnel = socket.create_connection(("127.0.0.1", port))
    return connect(f"ws://{host}/kiosk", sock=tunnel, origin=origin, close_timeout=0.1)


def get(port, path, **headers):
    with closing(HTTPConnection("127.0.0.1", port)) as client:
        client.request("GET", path, headers=headers)
        return client.getresponse()


def next_with(key, browser):
    return next(each[key] for each in map(json.loads, browser) if each.get(key))


def test_the_browsers_microphone_is_heard_live_even_by_a_kiosk_that_has_none(page, running):
    running.parts.microphone.fault = "unplugged"
    try:
        expect(page.locator("#faults")).to_contain_text("microphone")
        page.locator("#talk").hover()
        page.mouse.down()
        expect(page.locator("#screen[alt*=France]")).to_be_visible()
        expect(page.locator("#state")).to_have_text("listening")
        page.mouse.up()
        expect(page.locator(".card h2")).to_have_text("Paris")
        expect(page.locator("#screen[alt*=Paris]")).to_be_visible()
    finally:
        running.parts.microphone.fault = ""


def test_answers_are_ranked_with_their_evidence_and_text_stays_text(page, running, monkeypatch):
    guide, markup = running.kiosk.answerer.guide, "<b>1907</b>"
    turn, sentence = guide.turn, f"It opened in {markup}. {'W' * 80}"
    evidence = (
        Evidence(markup, sentence, "<b>Leaflet</b>", 0.9),
        Evidence("1950", "It was <b>rebuilt</b> in 1950.", "Plaque", 0.25),
    )
    read = {"answer": markup, "detail": sentence, "marked": markup, "evidence": evidence}

    def with_evidence(question, *rest):
        reply, context = turn("What is the capital of Peru?", *rest)
        return replace(reply, heard=question, **read), context

    monkeypatch.setattr(guide, "turn", with_evidence)
    type_question(page, "<b>when</b> did it open?")
    expect(page.locator(".card h2")).to_have_text([markup, "2. 1950"])
    expect(page.locator("mark")).to_have_text([markup, "1950"])
    expect(page.locator("#reply")).to_contain_text("“<b>when</b> did it open?”")
    expect(page.locator(".card").last).to_contain_text("Plaque25% sure")
    assert page.locator("b").count() == 0


def test_a_choice_can_be_clicked(page, running):
    type_question(page, "I am hungry")
    choice = page.locator(".offers button").nth(1)
    label = choice.text_content()
    choice.click()
    expect(page.locator("#reply > p")).to_contain_text(label)
    assert running.request("screen")["reply"]["kind"] == "answer"


def test_it_works_through_a_tunnel_on_any_local_port(port):
    assert (
        "default-src 'none'" in get(port, "/", Host="[::1]:81").headers["Content-Security-Policy"]
    )
    with open_socket(port) as browser:
        browser.send(json.dumps({"do": "ask", "text": "capital of Peru"}))
        assert next_with("reply", browser)["answer"] == "Lima"


@pytest.mark.parametrize("host", ["kiosk.example", "localhost.example", "localhost@example", ""])
def test_another_host_name_is_refused(port, host):
    assert get(port, "/", Host=host).status == 403


@pytest.mark.parametrize("origin", [None, "null", "http://kiosk.example", "http://localhost:9001"])
def test_another_origin_is_refused(port, origin):
    with pytest.raises(InvalidStatus, match="403"), open_socket(port, origin=origin):
        pass


@pytest.mark.parametrize("owner", [54_321, None])
def test_another_account_is_refused(port, monkeypatch, owner):
    monkeypatch.setattr("firmware_app.kiosk.panel.accounts.owner_of_peer", lambda _: owner)
    assert get(port, "/").status == 403
    with pytest.raises(InvalidStatus, match="403"), open_socket(port):
        pass


def test_a_connection_is_its_makers_and_once_closed_is_nobodys():
    with socket.create_server(("127.0.0.1", 0)) as server:
        client = socket.create_connection(server.getsockname())
        with server.accept()[0] as accepted:
            assert owner_of_peer(accepted) == os.getuid()
            client.close()
            assert owner_of_peer(accepted) is None


def test_a_laptop_with_no_microphone_is_not_out_of_order_while_it_has_a_panel(start):
    reading, writing = os.pipe()
    os.close(writing)
    parts = Parts(EnterKey(reading), SimulatedMicrophone(), SimulatedDisplay((320, 240)))
    parts.microphone.fault = "no microphone is plugged in"
    running = start(lambda *_: parts)
    with serving(running.paths, 0):
        running.until(lambda: parts.display.text.startswith("Ask me"))
        assert "microphone" not in parts.display.text
        assert "microphone" in running.status["faults"]
    running.shows_fault("microphone")


def test_only_the_pages_own_files_are_served_and_only_on_loopback(port):
    assert [get(port, path).status for path in ("/panel.js", "/../server.py")] == [200, 404]
    with open("/proc/net/tcp") as table:  # noqa: PTH123
        listening = [row[1] for row in map(str.split, table) if row[3] == "0A"]
    assert [each for each in listening if each.endswith(f":{port:04X}")] == [f"0100007F:{port:04X}"]


def test_a_taken_port_is_named(running, port):
    with pytest.raises(GuidepostError, match=f"port {port}"), serving(running.paths, port):
        pass


def test_bad_and_long_messages_are_refused(port, running):
    with open_socket(port) as browser:
        for bad in ("{", '{"do": "hold", "seconds": 9}', '{"do": "listen", "rate": 1}'):
            browser.send(bad)
            assert "does not understand" in next_with("error", browser)
        browser.send(b"\0" * (LONGEST_MESSAGE + 2))
        with pytest.raises(ConnectionClosed, match="too big"):
            list(browser)
    assert running.status["ok"]


def test_rates_and_pages_are_limited(port, monkeypatch):
    monkeypatch.setattr("firmware_app.kiosk.panel.rate_limit.monotonic", lambda: 1e9)
    with ExitStack() as stack:
        for _ in range(MOST_PAGES):
            next_with("state", browser := stack.enter_context(open_socket(port)))
        with pytest.raises(ConnectionClosed, match="Too many"), open_socket(port) as extra:
            extra.recv()
        for _ in range(100):
            browser.send('{"do": "finish"}')
        assert "too fast" in next_with("error", browser)
    assert 429 in {get(port, "/").status for _ in range(100)}


def test_a_page_that_closes_with_its_button_held_ends_the_question(port, running):
    with open_socket(port) as browser:
        browser.send('{"do": "listen", "rate": 48000}')
        running.until(lambda: running.status["state"] == "listening")
    running.until(lambda: running.status["state"] == "showing")
