"""The core of a noun phrase, "the second red one", as a draft that its modifiers then add to."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..meaning import ALL, AT_THIS, ROBOT, SPEAKER, Place, Referent, Role, Term, Words, either
from ..text import Token
from .lexicon import CONTENT, Lexicon
from .names import with_name

# A longer run of unlisted words is a sentence that was not understood, and no name.
MAX_WORDS = 7
PEOPLE = {"me": SPEAKER, "my": SPEAKER, "you": ROBOT, "your": ROBOT}
DISTANCES = ("near", "far")
_SEEN_FROM = (*DISTANCES, "left", "right")
_VAGUE = ("opinion", "doing")


@dataclass
class Draft:
    words: Words = ()
    pointing: str = ""
    article: str = ""
    owner: str = ""
    number: int = 0
    places: list[Place] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    kind: str = ""  # it has the word "colour", "shape" or the like
    person: str = ""  # it is "me" or "you"
    scene: bool = False  # it is the table, or the picture
    elsewhere: bool = False  # it is the floor or the wall, which say where a thing is, but cannot be seen
    talk: bool = False  # it is nothing that can be seen
    state: bool = False  # its words all tell how a thing is for now: "dirty"
    remark: bool = False  # with no article, it opens as other talk does: "getting dark", "good grief"
    stand_in: bool = False  # it has "one" or "thing" in place of a name

    @property
    def is_thing(self) -> bool:
        """ "The left" and "the table" are not, so what follows them is said of the thing before."""
        return bool(self.words or self.stand_in or self.pointing) and not self.scene

    def referent(self) -> Referent:
        places, unplaced = tuple(self.places), tuple(self.unplaced)
        return Referent(self.words, self.pointing, self.article, self.owner, False, self.number, places, unplaced)

    def absorb(self, other: Draft) -> None:
        """Take in what another phrase says of the same object."""
        if any(term.role is Role.QUALIFYING for clause in other.words for term in clause) and not self.kind:
            self.words = with_role(self.words, Role.NAMING)
        if not self.is_thing:
            self.pointing, self.talk, self.scene = other.pointing, other.talk, self.scene or other.scene
            self.article = self.article or other.article
        self.words += other.words
        self.places += other.places
        self.unplaced += other.unplaced
        self.owner, self.kind = self.owner or other.owner, self.kind or other.kind
        self.stand_in |= other.stand_in


def with_role(words: Words, role: Role) -> Words:
    """Give a role to the words that have none yet."""
    return tuple(tuple(term if term.role else replace(term, role=role) for term in clause) for clause in words)


def read_core(tokens: Sequence[Token], lexicon: Lexicon) -> Draft:
    draft, tags = Draft(), [token.tag for token in tokens]
    for token in tokens:
        if token.tag not in CONTENT:
            _note(draft, token)
    if "side" in tags or "rank" in tags or "ordinal" in tags:
        draft.places = _places(tokens, viewer=PEOPLE.get(tokens[0].value, ""))
    content = [token for token in tokens if token.tag in CONTENT]
    is_viewer = any(place.viewer for place in draft.places)  # "my left"
    if tokens and tokens[0].value in ("my", "his") and (content or draft.stand_in) and not is_viewer:
        draft.owner = PEOPLE.get(tokens[0].value, tokens[0].form)
    if content:
        draft.words = _words(tokens, with_name(_terms(tokens, draft, lexicon), tokens, lexicon))
        draft.talk = _is_talk(content, draft, lexicon)
        is_loose = content[0].tag in _VAGUE or tags[-1] == "number"
        draft.remark = is_loose and not (draft.article or draft.pointing or draft.stand_in)
        said_of_it = content[-1:] if lexicon.verb_is_last else content  # "यह घड़ी टूटी है": this watch is broken
        draft.state = all(token.tag in ("state", "done") for token in said_of_it)
    # "A table tennis ball" is a thing, and "the wooden table" is not.
    named = [tag for tag in tags if tag in ("word", "talk", "scene", "one", "thing")]
    heads = named[-1:] if lexicon.head_is_last else named[:1]
    # Where the verb comes last, "sky blue is" runs a subject and its predicate together.
    draft.scene = "scene" in heads or (lexicon.verb_is_last and tags[:1] == ["scene"])
    if not draft.number and tokens and lexicon.plural.search(" ".join(token.form for token in tokens)):
        draft.number = ALL
    return draft


def _note(draft: Draft, token: Token) -> None:
    if token.tag in ("determiner", "pronoun"):
        if token.value in AT_THIS:
            draft.pointing = token.value
        elif token.tag == "pronoun":
            draft.person = PEOPLE[token.value]
        else:
            draft.article = "a" if token.value == "a" else "the"
            draft.number = ALL * (token.value == "all")
    elif token.tag in ("one", "thing"):
        draft.stand_in = True
        draft.article = draft.article or token.value
    elif token.tag == "other":
        draft.pointing = "other"
    elif token.tag == "number":
        draft.number = int(token.value)
    elif token.tag == "kind":
        draft.kind = token.value
    elif token.tag == "scene":
        draft.elsewhere = token.value == "elsewhere"


def _places(tokens: Sequence[Token], viewer: str) -> list[Place]:
    rank = next((int(token.value) for token in tokens if token.tag == "ordinal"), 0)
    places: list[Place] = []
    for before, token in zip([tokens[-1]._replace(tag=""), *tokens], tokens, strict=False):
        if token.tag == "side":
            # "Far left" is leftmost, and says nothing of the distance.
            extreme = before.tag == "rank" and before.value in DISTANCES and bool(places.pop())
            places.append(Place(token.value, rank=rank or extreme * 1, viewer=viewer))
        elif token.tag == "rank":
            places.append(Place(token.value, rank=rank or 1, viewer=viewer * (token.value in _SEEN_FROM)))
    # "The second block" is counted from the robot, until "from the left" says otherwise.
    return places or ([Place("near", rank=rank)] if rank > 0 else [Place("far", rank=1)])


def _roles(tokens: Sequence[Token], draft: Draft, lexicon: Lexicon) -> dict[int, Role]:
    """Return the role of each word, by its position."""
    order = list(range(len(tokens)))[:: 1 if lexicon.head_is_last else -1]
    roles: dict[int, Role] = {}
    run: list[int] = []
    for at in order:
        if tokens[at].tag in CONTENT:
            run.append(at)
        elif tokens[at].tag in ("one", "thing", "kind") and run:
            # "A cube shaped block" and "a red coloured block" qualify alike, but "cube" is still a name.
            roles |= dict.fromkeys(run, Role.QUALIFYING) | ({run[-1]: Role.NAMING} if draft.kind == "shape" else {})
            run = []
    if (draft.stand_in and not roles) or (draft.kind not in ("", "shape") and not roles and len(run) == 1):
        return dict.fromkeys(run, Role.QUALIFYING)
    joined = len(run) > 1 and tokens[order[order.index(run[-1]) - 1]].tag == "join"
    if run and (draft.article or roles or (len(run) > 1 and not joined)):
        roles |= dict.fromkeys(run, Role.QUALIFYING) | {run[-1]: Role.NAMING}
        if joined:  # "a cube or ball"
            roles[run[-2]] = Role.NAMING
    return roles


def _terms(tokens: Sequence[Token], draft: Draft, lexicon: Lexicon) -> dict[int, Term]:
    """Return the content words, by their positions."""
    roles, terms = _roles(tokens, draft, lexicon), {}
    # "Mustard coloured" and "de color mostaza" say what kind of word that is. "The mug colour" does not.
    says_kind = not lexicon.head_is_last or not (draft.article == "the" or draft.pointing)
    beside_kind = {at + (-1 if lexicon.head_is_last else 1) for at, token in enumerate(tokens) if token.tag == "kind"}
    for at, token in enumerate(tokens):
        if token.tag in CONTENT:
            role, negated = roles.get(at, Role.UNCLEAR), at > 0 and tokens[at - 1].tag == "non"
            feminine = _is_feminine([*tokens[:at], *tokens[at + 1 :]], lexicon) if role is Role.NAMING else None
            size = token.value if token.tag == "size" else ""
            kind = lexicon.kind_of(token) or draft.kind * (says_kind and at in beside_kind)
            terms[at] = Term(token.form.replace(" ", "-"), negated, role, size, feminine, kind)
    return terms


def _words(tokens: Sequence[Token], terms: dict[int, Term]) -> Words:
    """Only its last "or" shows that "red, green or blue" lists alternatives."""
    chains: list[tuple[list[Term], list[str]]] = []
    for at, term in terms.items():
        before = tokens[max(at - 1, 0)]
        if chains and before.tag == "join":
            chains[-1][0].append(term)
            chains[-1][1].append(before.value)
        else:
            chains.append(([term], []))
    if len(chains) == 3 and chains[1][1] == ["or"]:  # "red cube or green ball"
        (first,), (one, two), (last,) = (own[: 1 + (at == 1)] for at, (own, _) in enumerate(chains))
        return either(((first,), (one,)), ((two,), (last,)))
    return tuple(clause for own, joins in chains for clause in ([tuple(own)] if "or" in joins else [(t,) for t in own]))


def _is_feminine(neighbours: Sequence[Token], lexicon: Lexicon) -> bool | None:
    for token in neighbours:
        if lexicon.feminine.search(token.form) or lexicon.masculine.search(token.form):
            return bool(lexicon.feminine.search(token.form))
    return None


def _is_talk(content: list[Token], draft: Draft, lexicon: Lexicon) -> bool:
    """After an article only the name counts: "a lunch box" is a thing, and "a long day" is not."""
    solid = [token.tag for token in content if token.tag not in _VAGUE]
    if len(content) > MAX_WORDS:
        return True
    if lexicon.verb_is_last and content[-1].tag == "opinion":  # "यह कुत्ता अच्छा है": this dog is nice
        return True
    if not solid:  # "boring" and "a good one", but not "a painting"
        return draft.stand_in or not draft.article or content[-1].tag == "opinion"
    return "talk" in (solid[-1:] if draft.article and lexicon.head_is_last else solid)
