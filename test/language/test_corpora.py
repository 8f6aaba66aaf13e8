"""The figures of docs/languages.md: run with -s to see them."""

from collections import Counter
from pathlib import Path

import pytest
from support.transcripts import mentions_of, shown_as

from benchmarks.accuracy import label_rows
from grounded_lang_ros.language import Intent, parse
from grounded_lang_ros.language.meaning import TEACHING
from grounded_lang_ros.language.text import words_of


def corpus(data, folder, language):
    text = (data / folder / f"descriptions_{language}.conf").read_text("utf-8")
    return [(name, said) for name, _, said in (line.partition(",") for line in text.split("\n")) if said.strip()]


@pytest.mark.parametrize(
    ("folder", "language", "least"),
    [("umbc", "en", 0.98), ("uw", "en", 0.96), ("umbc", "es", 0.92), ("umbc", "hi", 0.9)],
)
def test_real_descriptions_are_heard_as_descriptions(data, folder, language, least):
    texts = [text for _, text in corpus(data, folder, language)][1::2]
    heard = sum(parse(text, language).intent is Intent.DESCRIBE for text in texts) / len(texts)
    detected = sum(parse(text).language == language for text in texts) / len(texts)
    print(f"\n{folder} {language}: {heard:.1%} of {len(texts)} describe, language detected in {detected:.1%}")
    assert heard >= least


@pytest.mark.parametrize("language", ["en", "es", "hi", "fr"])
def test_room_talk_seldom_teaches(language):
    lines = Path(__file__).with_name("room_talk.txt").read_text("utf-8").splitlines()
    texts = [text for line in lines if line.startswith(language) for text in line.partition(":")[2].split(";")]
    taught = [text for text in texts if parse(text, default=language).intent in TEACHING]
    print(f"\n{language}: {len(taught)} of {len(texts)} teach: {taught}")
    assert len(taught) <= 0.2 * len(texts)


@pytest.mark.parametrize(
    ("language", "joined", "colliding"),
    [
        ("en", {"cababage": "cabbage", "eggplanet": "eggplant", "isgreen": "green", "tomatoe": "tomato"}, "green"),
        ("es", {"platano": "plátano", "berengena": "berenjena", "zanahora": "zanahoria"}, "blanco lima col"),
        ("hi", {"निम्बू": "नींबू", "बैगन": "बैंगन", "baingani": "बैंगनी", "gobhi": "गोभी"}, "गोल हरा"),
    ],
)
def test_each_scored_word_is_a_word_of_its_own_and_slips_join_it(data, language, joined, colliding):
    mentions = mentions_of(corpus(data, "umbc", language), language)
    scored = [row["word"] for row in label_rows("umbc_words.csv") if row["language"] == language]
    words = [mentions.lookup(words_of(word)[0], language) for word in scored]
    assert {len(found) for found in words} == {1}
    assert len(set(words)) == len(scored)
    assert {slip: shown_as(mentions, slip, language) for slip in joined} == {s: [w] for s, w in joined.items()}
    for word in colliding.split():
        print("\n", dict(Counter(form for _, form in mentions.forms(*mentions.lookup(word, language)))))
    print(f"{language}: {len(list(mentions.suspects()))} of {len(mentions.weights)} lines given less weight")
