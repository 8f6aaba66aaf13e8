"""A sentence's meaning in one line, for tables of sentences."""

from grounded_lang_ros.language import Intent, Referent
from grounded_lang_ros.language.claims import said_in
from grounded_lang_ros.language.meaning import ALL

# Those that change what the robot does.
KINDS = ("color", "shape", "where", "whether", "leave", "wrong", "again", "state")


def rows_of(path):
    lines = path.read_text("utf-8").splitlines()
    return [[cell.strip() for cell in line.split("|")] for line in lines if line and not line.startswith("#")]


def written_words(words):
    """A space is "and", a slash is "or", a minus is "not"."""
    return " ".join("/".join("-" * term.negated + term.form for term in clause) for clause in words)


def words_in(sentence):
    """Return all that a sentence says, asks or asks for, with other talk left out."""
    return said_in(act for act in sentence.acts if act.intent is not Intent.NONE).words


def written_acts(sentence):
    """The notation is explained at the top of language/meanings.txt."""
    acts = (_act(act) for act in sentence.acts if act.intent is not Intent.NONE)
    return "; ".join(dict.fromkeys(acts)) or "none"


def _act(act):
    subject, predicate = act.splits[0] if act.splits else (act.subject, act.predicate)
    parts = [act.intent.value + (f":{act.kind}" if act.kind in KINDS else "")]
    if act.intent is Intent.FIND and subject.number:
        parts.append("all" if subject.number == ALL else str(subject.number))
    parts.append(_referent(subject))
    if predicate != Referent():
        parts += ["≈" if act.splits else "=", _referent(predicate)]
    parts += [f"except({_referent(other)})" for other in act.excluded]
    return " ".join(filter(None, parts))


def _referent(referent):
    parts = [
        "" if referent.pointing == "it" and referent.is_described else referent.pointing,
        referent.owner and f"{'-' * referent.disowned}@{referent.owner}",
        written_words(referent.words),
        *map(_place, referent.places),
        *(f"?({part})" for part in referent.unplaced),
    ]
    return " ".join(filter(None, parts))


def _place(place):
    viewer = place.viewer and f":{place.viewer}"
    return f"{'-' * place.negated}{place.name}{place.rank or ''}{viewer}({', '.join(map(_referent, place.landmarks))})"
