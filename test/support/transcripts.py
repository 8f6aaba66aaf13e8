"""Build a transcript from (object, text) pairs, and read it back by form."""

from grounded_lang_ros.language import Description, TextSettings, Transcript


def transcript_of(lines, language="en", **settings):
    """A line is (object id, text), or (object id, text, speaker)."""
    transcript = Transcript(TextSettings(**settings))
    for number, (object_id, text, *speaker) in enumerate(lines):
        transcript.add(Description(number, object_id, text, language, *speaker))
    return transcript


def mentions_of(lines, language="en", **settings):
    return transcript_of(lines, language, **settings).mentions()


def forms_in(mentions, table="said"):
    """Return the set of words in each row of `said` or `denied`."""
    return [{mentions.words[word].form for word in row.indices} for row in getattr(mentions, table)]


def shown_as(mentions, form, language="en"):
    return [mentions.words[word].form for word in mentions.lookup(form, language)]
