"""The page in a real browser, against the real nodes and the simulated camera."""

from urllib.parse import urlsplit

import pytest
from builtin_interfaces.msg import Time
from playwright.sync_api import expect
from support.console import chromium, click_at, last_reply, object_id_at, say, start_console, tag_at, visit
from support.ros import running

from grounded_lang_ros.language import phrase
from grounded_lang_ros.sources.simulation import random_things, render

CAMERA = {"seed": 0, "objects": 4, "rate_hz": 3.0}
# A busy machine may hold a frame up, which is not what these tests are about.
LEARNER = {"max_frame_age_s": 60.0}
THINGS = random_things(CAMERA["seed"], CAMERA["objects"])
PIXELS = [*map(render(THINGS).pixel, range(len(THINGS)))]


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def nodes(browser):
    with running(capture={}, learner=LEARNER, language={}, simulated_camera=CAMERA) as nodes:
        yield nodes


@pytest.fixture(scope="module")
def address(nodes):
    return start_console(nodes)


@pytest.fixture
def page(browser, nodes, address):
    assert nodes.call("forget", since=Time(sec=1)).status.code == 0
    with visit(browser, address) as page:
        expect(page.locator("#connection")).to_have_text("Live")
        expect(page.locator(".tag")).to_have_count(len(THINGS))
        yield page


def teach(page, nodes, texts):
    for pixel, text in zip(PIXELS, texts, strict=False):
        assert nodes.call("describe", text=text, object_id=object_id_at(page, pixel)).status.code == 0


def taught(nodes):
    return nodes.call("descriptions").descriptions


def expect_loaded(image):
    image.scroll_into_view_if_needed()
    expect(image).not_to_have_js_property("naturalWidth", 0)


def test_click_teach_ask_and_undo(page, nodes):
    page.get_by_label("Your name").fill("Ana")
    for pixel, thing in zip(PIXELS, THINGS, strict=True):
        click_at(page, pixel)
        expect(say(page, f"This is {thing.description}")).to_contain_text(thing.color)
    assert [(said.object_id, said.speaker) for said in taught(nodes)[::-1]] == [
        (object_id_at(page, pixel), "Ana") for pixel in PIXELS
    ]
    color = THINGS[0].color
    expect(tag_at(page, PIXELS[0])).to_contain_text(color)

    expect(say(page, f"Is this {color}?").locator(".verdict")).to_contain_class("no")
    click_at(page, PIXELS[0])
    reply = say(page, f"Is this {color}?")
    expect(reply.locator(".verdict")).to_contain_class("yes")
    weightiest = reply.locator(".why .positive img").first
    expect_loaded(weightiest)
    assert object_id_at(page, PIXELS[0]) in weightiest.get_attribute("src")

    page.get_by_role("button", name=f"Undo: This is {THINGS[0].description}").click()
    expect(page.locator("#history li")).to_have_count(len(THINGS) - 1)
    expect(say(page, f"Is this {color}?").locator(".verdict")).to_contain_class("unknown")
    page.get_by_role("log").get_by_role("button", name="Undo").last.click()
    expect(page.locator(".message.undone")).to_contain_text(THINGS[-1].color)
    assert [said.text for said in taught(nodes)[::-1]] == [f"This is {thing.description}" for thing in THINGS[1:-1]]
    expect(page.locator(".overheard")).to_have_count(0)


def test_find_lights_up_the_object(page, nodes):
    teach(page, nodes, [thing.description for thing in THINGS])
    say(page, f"Find the {THINGS[2].color} {THINGS[2].shape}")
    expect(page.locator(".tag.lit")).to_have_attribute("value", object_id_at(page, PIXELS[2]))


def test_a_question_back_is_an_ordinary_reply_and_the_next_sentence_answers_it(page, nodes):
    teach(page, nodes, [f"a {thing.color} {name}" for thing, name in zip(THINGS, ("wug", "wug", "dax"), strict=False)])
    click_at(page, PIXELS[2])
    expect(say(page, "The wug is shiny")).to_contain_text("Do you mean")
    expect(page.locator(".tag.lit")).to_have_count(2)
    page.keyboard.type(f"{THINGS[1].color}\n")
    expect(last_reply(page)).to_contain_text("shiny")
    assert (taught(nodes)[0].object_id, taught(nodes)[0].text) == (object_id_at(page, PIXELS[1]), "The wug is shiny")
    expect(tag_at(page, PIXELS[1])).to_contain_class("chosen")

    expect(page.locator("#words")).to_contain_text("shiny")
    expect(say(page, "scratch that")).to_contain_text("taken back")
    expect(page.locator("#words")).not_to_contain_text("shiny")
    say(page, "What do you see?")
    expect(page.locator(".tag.lit")).to_have_count(len(THINGS))
    expect(page.locator(".message.failed")).to_have_count(0)


def test_markup_stays_text(page, nodes):
    markup = """<img src=x onerror="document.title='ran'"><script>document.title='ran'</script> &amp; <b>red</b>"""
    page.get_by_label("Your name").fill("<b>Ana</b>")
    click_at(page, PIXELS[0])
    say(page, f"This is {markup}")
    expect(page.locator(".message.person")).to_have_text(f"This is {markup}")
    expect(page.locator("#history p")).to_have_text(f"This is {markup}")
    expect(page.locator("#history small")).to_contain_text("<b>Ana</b>")
    assert taught(nodes)[0].text == f"This is {markup}"
    assert page.locator("body b, body script, img[src=x]").count() == 0
    assert page.title() == "Teach the robot"


def test_a_word_shows_its_examples_with_reasons_and_can_be_forgotten(page, nodes):
    teach(page, nodes, [thing.description for thing in THINGS])
    color = THINGS[0].color
    page.locator("#words").get_by_role("button", name=color).click()
    sheet = page.get_by_role("dialog", name=color)
    examples = nodes.call("examples", word=color).examples
    reasons = [example.reason for example in examples if not example.positive]
    assert reasons
    expect(sheet.locator(".negative small")).to_have_text(reasons)
    expect_loaded(sheet.locator(".positive img"))

    sheet.get_by_role("button", name="Forget this word").click()
    assert color in [word.word for word in nodes.call("words").words]
    sheet.get_by_role("button", name="Yes, forget it").click()
    expect(page.locator("#history")).to_contain_text(f"forgotten: {color}")
    expect(page.locator("#words").get_by_role("button", name=color)).to_have_count(0)


def test_the_robots_question_is_skipped_answered_and_dropped_for_another_object(page, nodes):
    teach(page, nodes, ["a wug", "a dax"])
    question = page.locator("#question-text")

    def press(button):
        """Return the object and word of the question that follows."""
        with page.expect_response("**/api/next_question") as response:
            page.get_by_role("button", name=button, exact=True).click()
        asked = response.value.json()
        if asked["text"]:
            expect(question).to_have_text(asked["text"])
            expect(page.locator(".tag.chosen")).to_have_attribute("value", asked["object_id"])
        return asked["object_id"], asked["word"]

    skipped = press("Ask me a question")
    denied = press("Skip")
    affirmed = press("No")
    press("Yes")
    assert len({skipped, denied, affirmed}) == 3
    assert [(said.object_id, said.text) for said in taught(nodes)[:-2]] == [
        (affirmed[0], phrase("affirm", "en", word=affirmed[1])),
        (denied[0], phrase("deny", "en", word=denied[1])),
    ]

    teach(page, nodes, ["a blick"])
    press("Ask me a question")
    expect(question).to_be_visible()
    page.locator(".tag:not(.chosen)").first.click()
    expect(question).to_be_hidden()


def test_a_sentence_sent_again_after_its_answer_was_lost_is_stored_once(page, nodes):
    click_at(page, PIXELS[0])
    page.route("**/api/talk", lambda route: (route.fetch(), route.abort()), times=1)
    expect(say(page, "a wug")).to_contain_text("cannot be reached")
    expect(say(page, "a wug")).to_contain_text("Thank you")
    assert len(taught(nodes)) == 1
    say(page, "a wug")
    assert len(taught(nodes)) == 2


def test_a_lesson_needs_only_the_keyboard_and_is_answered_in_its_language(page, nodes):
    while not page.locator(".tag:focus").count():
        page.keyboard.press("Tab")
    first = page.locator(".tag:focus").get_attribute("value")
    page.keyboard.press("ArrowRight")
    second = page.locator(".tag:focus").get_attribute("value")
    page.keyboard.press("Enter")
    page.keyboard.type("Esto es un plátano\n")
    expect(last_reply(page).locator("p")).to_have_attribute("lang", "es")
    assert taught(nodes)[0].object_id == second != first


def test_a_click_says_what_a_spoken_this_is_and_the_page_shows_the_reply(page, nodes):
    click_at(page, PIXELS[3])
    wanted = object_id_at(page, PIXELS[3])
    nodes.wait_for(lambda: nodes.call("identify").object_id == wanted, "the click")
    reply = nodes.call("talk", text="This is a wug").reply
    expect(page.locator(".overheard p")).to_have_text(reply)


def test_a_large_memory_is_shown_a_part_at_a_time(page, nodes):
    names = [f"{start}o{end}" for start in ("zib", "quon", "vrel", "plim", "snav") for end in "bdgkmnpt"]
    for pair in zip(names[::2], names[1::2], strict=True):
        teach(page, nodes, ["a {} {}".format(*pair)])
    words, rows = page.locator("#words li"), page.locator("#history p")
    expect(page.locator("#word-count")).to_have_text(str(len(names)))
    assert words.count() < len(names)
    while (more := page.get_by_role("button", name="Show more")).is_visible():
        more.click()
    expect(words).to_have_count(len(names))
    page.get_by_label("Search the words").fill("SNÁVOT")
    expect(words.locator("strong")).to_have_text(["snavot"])

    page.get_by_label("Page").fill("99")
    page.keyboard.press("Enter")
    expect(rows).to_have_text([said.text for said in taught(nodes)[16:]])
    page.get_by_role("button", name="Newer").click()
    expect(rows).to_have_text([said.text for said in taught(nodes)[8:16]])


def test_on_a_phone_the_picture_and_the_text_box_share_the_first_screen(browser, address):
    with visit(browser, address, viewport={"width": 360, "height": 720}, has_touch=True) as page:
        tag_at(page, PIXELS[1]).tap()
        reply = say(page, "This is " + "very" * 30 + " yellow")
        expect(page.locator("#history li").first).to_contain_text("yellow")
        expect(reply).to_be_in_viewport()
        for part in ("#picture", "#sentence"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_page_carries_on_after_the_nodes_restart(page, nodes, address):
    click_at(page, PIXELS[0])
    say(page, "This is a wug")
    nodes.processes.stop("learner")
    expect(page.get_by_role("alert")).to_contain_text("learner node is not running")
    nodes.processes.stop("console")
    expect(page.locator("#connection")).to_have_text("Reconnecting")

    nodes.start(learner=LEARNER)
    start_console(nodes, port=urlsplit(address).port)
    expect(page.locator("#connection")).to_have_text("Live")
    click_at(page, PIXELS[1])
    say(page, "This is a dax")
    expect(page.locator("#history p")).to_have_text(["This is a dax"])
    # The new memory numbers its descriptions afresh, so the old Undo would now remove the dax.
    expect(page.get_by_role("log").get_by_role("button", name="Undo")).to_have_count(1)


def test_a_new_table_has_new_objects_and_no_camera_has_a_diagnosis(page, nodes):
    old_ids = {object_id_at(page, pixel) for pixel in PIXELS}
    page.get_by_role("button", name="New table").click()
    for object_id in old_ids:
        expect(page.locator(f'.tag[value="{object_id}"]')).to_have_count(0)
    table = render(random_things(CAMERA["seed"] + 1, CAMERA["objects"]))
    assert not old_ids & {object_id_at(page, table.pixel(number)) for number in range(len(table.things))}

    expect(page.locator("#subject-title")).to_have_text("No object picked")
    expect(say(page, "This is a wug")).to_contain_text("Which one is it?")
    expect(page.get_by_label("Sentence")).to_have_value("This is a wug")
    assert not taught(nodes)
    click_at(page, table.pixel(0))
    page.keyboard.press("Enter")
    expect(page.locator("#history p")).to_have_text(["This is a wug"])

    nodes.processes.stop("simulated_camera")
    expect(page.locator("#diagnosis")).to_contain_text("start the camera's driver")
    expect(page.get_by_role("button", name="New table")).to_be_hidden()
    nodes.start(simulated_camera=CAMERA)


def test_the_printed_address_opens_a_locked_page_and_no_request_holds_the_token(browser):
    with running() as nodes:
        plain, _, token = start_console(nodes, host_names=["robot.test"]).partition("#token=")
        with visit(browser, plain) as page:
            page.get_by_label("Token").fill("not the token")
            page.keyboard.press("Enter")
            expect(page.get_by_role("alert")).to_have_text("That is not the token.")

            requests = []
            page.on("request", lambda request: requests.append(request))
            page.goto(f"{plain}#token={token}")
            expect(page.locator("#diagnosis")).to_contain_text("capture node is not running")
            assert page.url == plain
            assert not any(token in f"{request.url} {request.all_headers()}" for request in requests)

            nodes.processes.stop("console")
            start_console(nodes, host_names=["robot.test"], port=urlsplit(plain).port)
            expect(page.get_by_role("heading", level=1)).to_have_text("This page needs a token")
