"""The page in a real browser, with a robot that knows common words."""

from playwright.sync_api import expect
from support.console import chromium, click_at, say, start_console, tag_at, visit
from support.priors import require_model
from support.ros import running

from grounded_lang_ros.sources.simulation import random_things, render

CAMERA = {"seed": 0, "objects": 4, "rate_hz": 3.0}
THINGS = random_things(CAMERA["seed"], CAMERA["objects"])
BANANA = render(THINGS).pixel([thing.shape for thing in THINGS].index("banana"))


def test_tags_and_why_tell_general_knowledge_from_teaching():
    require_model()
    learner = {"max_frame_age_s": 60.0, "prior": True}
    with (
        chromium() as browser,
        running(capture={}, learner=learner, language={}, simulated_camera=CAMERA) as nodes,
        visit(browser, start_console(nodes)) as page,
    ):
        tag = tag_at(page, BANANA)
        expect(tag).to_have_text("yellow banana")
        expect(tag).to_contain_class("general")
        click_at(page, BANANA)
        expect(say(page, "Is this a banana?").locator(".why .positive")).to_contain_text("general knowledge")

        say(page, "No, this is a green plantain")
        expect(tag).to_have_text("green plantain")
        expect(tag).not_to_contain_class("general")
        reply = say(page, "Is this a banana?")
        expect(reply).to_contain_text("what I was taught")
        expect(reply.locator(".why .negative").first).to_contain_text("plantain")
        expect(reply.locator(".why .positive")).to_have_count(0)
