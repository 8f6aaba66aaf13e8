# English. docs/languages.md explains each section and word class. No class may hold a colour, a shape or a thing.
stemmer: english
head: last
verb: first
inverts: true
plural: '[^sui]s$|\bones\b'

contractions:
  its: it is
  thats: that is
  heres: here is
  theres: there is
  theyre: they are
  whats: what is
  wheres: where is
  thisis: this is
  isn: is
  aren: are
  ain: is
  isnt: is not
  arent: are not
  doesn: does
  don: do
  doesnt: does not
  dont: do not
  didn: did
  didnt: did not
  wasn: was
  weren: were
  haven: have
  shouldn: should
  wasnt: was not
  wouldn: would
  wouldnt: would not
  couldn: could
  hasn: has
  cannot: can not
  cant: can not
  re: are
  im: i am
  ive: i have
  youre: you are
  lets: let us
  gimme: give me
  mine: my one
  everything: all things

words:
  determiner:
    a: a, an, some, any, whichever, a single
    the: the, its
    this: this, these
    that: that, those
    my: my, our
    your: your
    his: his, her, their
    all: all, all the, all of the, every, each, both, both the, both of the
  pronoun:
    this: >-
      the thing/one/object i am/m holding, what i am/m holding, the thing/one/object in my hand, what we/i ve got here,
      what i have here, what you are looking at, what you can see here
    it: it, they, them, itself
    me: i, me, myself, we, us, my end, my body
    you: you, yourself, your end, your body, your position
  owns: s
  one: one, ones
  thing:
    "": object, objects, thing, things, item, items
    a: something, anything
  kind:
    color: color, colour, colors, colours, colored, coloured, in color, in colour, hue, shade of
    shape: shape, shapes, shaped, in shape, in the shape/form of, form of, shaped like
    size: size, sized
    pattern: pattern
  other: other, another, others, the rest, the rest of the
  number: {"2": two, "3": three, "4": four, "5": five, "6": six, "7": seven, "8": eight, "9": nine, "10": ten}
  ordinal:
    {"1": "first, 1st", "2": "second, 2nd", "3": "third, 3rd", "4": "fourth, 4th", "5": "fifth, 5th", "-1": last}
  size:
    {big: "big, large, huge", small: "small, little, tiny", tall: "tall", short: "short"}
  rank:
    near: nearest, closest, closet, nearer, closer, nearby, most near/close
    far: >-
      furthest, farthest, further, farther, far, furthermost, furtherest, far/further/farther/furthest/farthest away,
      most distant, distant
    left: leftmost, left most
    right: rightmost, right most
    top: topmost, top most, uppermost, upper most, highest, higher
    bottom: bottommost, bottom most, lowermost, lowest
    front: frontmost, front most, foremost
    back: backmost, rearmost
    middle: centermost, centremost, most central
    big: biggest, largest, bigger, larger, longest, widest
    small: smallest, smaller, littlest, tiniest
    tall: tallest, taller
    short: shortest, shorter, flattest
    alone: alone, by itself, on its own, isolated, lone, single, solitary, separate, standalone, by themselves
  side:
    left: left, left hand, lefthand
    right: right, right hand, righthand
    front: front
    back: back, rear
    top: top, upper
    bottom: bottom, lower
    middle: middle, center, centre, central
  scene:
    "": >-
      table, tabletop, desk, surface, background, backdrop, foreground, picture, image, photo, photograph, scene,
      pile, group, grouping, cluster, row
    elsewhere: floor, ground, room, ceiling, wall, sky, sun, moon, sea, world
  of: of, made of/from, made out of, out of
  to: {to: "to, toward, towards", from: from}
  at: {on: "on, upon, atop, on top of, onto, at", in: "in, inside, inside of, within"}
  relation:
    near: near, near to, close to, close by, around, among, amongst, surrounded by
    beside: next to, beside, besides, by, adjacent to, alongside, touching, touches, against, touched by, flush with/against
    far: far from, away from, apart from, separate/separated from
    front: in front of, in front, ahead of, straight ahead, infront of
    behind: behind, in back of, beyond
    above: above, over
    below: below
    under: under, underneath, beneath
    big: bigger/larger/longer/wider than
    small: smaller than
    tall: taller/higher than
    short: shorter/lower than
  viewpoint:
    me: from/in my view/viewpoint/perspective, from my point of view, from where i am/sit/stand, as i see it
    you: from/in your view/viewpoint/perspective, from your point of view, from where you are/sit/stand, as you see it
  between: between, in between, inbetween
  with: with
  like: like, as, similar to
  for: >-
    for, about, into, than, without, through, during, across, used for/to/in/as/by, unlike,
    the same color/colour/shape/size as, same as
  relative: who, whose
  non: non, less, least
  be:
    named: is name is, goes by the name, goes by the name of, called, named, known as, is/are/s called/named, is known as
    "": >-
      count/counts as, over here we have, i am/m showing you, i am/m holding, here we/you have,
      what we/you have/see here is, you see this/it is/s, is, are, be, to be, must/would/can be
    unsure: might/may/could be
    seems: should be, looks, seems, seem, appears, appear, resembles, resemble, looks/look/seems like
  call: >-
    the word/name for this/it is, call, calling, calls, let us/s call, we ll/will/shall call, i ll/will call,
    you can/should call
  has: has, have, contains
  not: >-
    not, t, never, neither, nor, no longer, instead of, rather than, except, except for, other than, hardly,
    nowhere near, no need to, do t/not need to, do t/not have to, i do t/not think/believe, i would t/not say, i doubt,
    do t/not think, i really do t/not think
  was: >-
    was, were, in case, did you, supposed/meant to be, used to be, had, been, will be, wish, thought, if, unless,
    pretend, imagine, suppose
  and: {and: "and, then, and then, because, while, whereas", but: "but, though, although, however", or: or}
  also: too, as well, so is
  fetch: >-
    find, locate, fetch, grab, bring, show, get, give, hand me/over, pass, pick, pickup, take, lift, select, choose,
    passing, bringing, fetching, handing, grabbing, i could use, i ll/will have/take/need, retrieve, point to/at/out,
    look/search/looking/searching for, look at, i want/need, i d/would like, can/could/may i have, you want,
    you will want, i am/m looking for
  where: where, whereabouts, where did i put/leave
  what: what, what did i call, tell me all things, do you remember/recognize/recognise, describe, identify, tell me about
  which: which
  count: how many, count
  exists: {"": there is/are/s, asked: "is/are there, do you/we have, have you/we got"}
  see: see, shows, showing
  ask: >-
    does, do, whether, tell me if/whether, check if/whether, know if/whether, wonder if/whether, do you think, is it true that,
    would you say, would you, are you sure
  tag: is/does t/not it/that, are t/not they, or not
  yes: >-
    yes, yeah, yep, yup, correct, indeed, affirmative, of course, uh huh, sure, i think so, that is/s right/correct/true/it,
    you are right, go ahead, please do
  no: no, nope, nah, negative, not really/quite/exactly, not at all, i do t/not think so, no way, of course not
  wrong: >-
    wrong, incorrect, that/it/this is/s wrong/incorrect/false, that/it/this is/s not/t right/correct/true,
    that is/s not it, you are wrong/mistaken, you got it/that wrong, wrong answer
  sorry:
    "": sorry, i meant, i mean, i said, correction, or rather, make that/it
    mistake: >-
      just/only kidding, i was kidding/joking, oops, whoops, my mistake, my bad, i made a mistake, i was wrong,
      i got it/that wrong, that was wrong, that was a mistake, i misspoke, i did t/not mean that/it
  skip:
    "": >-
      i do t/not know, do t/not know, dunno, no idea/clue, i have no idea, not sure, i am/m not sure, skip, skip
      it/that/this, skip this/that one, next question, i can t/not tell/say, hard to say, who knows
    drop: never mind, nevermind
  undo: >-
    undo, scratch/strike that, forget that/it/this, forget/ignore what i said, forget/ignore what i just said, forget i said that,
    take that/it back, cancel/delete/erase/ignore/disregard/unlearn that, forget/delete/erase the last one/thing
  address: robot
  opener: >-
    guess what, hang/hold on, right then, remember that, how/what about, ok, okay, oh, ah, so, hey, hi, hello, alright, all right, look, listen,
    wait, well, remember, thanks, thank you
  hesitation: >-
    um, umm, uh, uhh, er, erm, hmm, hm, mm, you know, coughs, coughing, laughs, laughing, laughter, chuckles, sighs,
    sneezes, clears throat, inaudible, applause, background noise
  hedge: maybe, perhaps, possibly, i guess
  filler: >-
    please, now, up, here, there, over here/there, very, quite, rather, really, fairly, somewhat, slightly, mostly,
    mainly, almost, nearly, just, only, also, still, yet, actually, probably, definitely, certainly, absolutely,
    clearly, fully, completely, totally, entirely, perfectly, exactly, either, more, most, even, basically, obviously,
    literally, honestly, apparently, essentially, simply, technically, seriously, such, a bit, a little bit, at all,
    not only/just, again, usually, commonly, kinda, sorta, already, pretty much, directly, immediately, away, very much,
    so much, a lot, i think/believe, i d/would say, by the way, what we/i/you/they call, can/could/will you, tell me,
    do you know, help me, for me, i would like you to, i want/need you to, you to,
    kind/sort/type/piece/pair/group/bunch/set of, a kind/sort/type of, in size, name of,
    picture/pictures/image/images/photo/photos/photograph of, a/an picture/image/photo/photograph of, pictured, shown,
    lying, laying, sitting, resting, standing, placed, located, situated, positioned, on it is/s side, sandwiched,
    a few, on all sides, right now/here/there, real quick, quickly, quick question, from now on, where i come from,
    be a dear, for your information, for the record, anywhere, somewhere, any idea, would you mind, that you see, 3d,
    3 d, all the way, utmost, extreme, together, each other
  verb: >-
    am, m, ll, ve, d, he, him, she, being, did, having, will, would, shall, should, could, may, might, must, won, let,
    stop, how, why, when, since, until, after, before, much, many, nothing, else, someone, somebody, anyone, anybody,
    everyone, everybody, nobody, yours, think, thinks, believes, say, says, said, tell, told, got, go, goes, going,
    gone, went, come, comes, came, took, put, make, makes, made, gave, keep, keeps, leave, stay, start, try, help,
    helps, need, needs, want, wants, know, mean, means, ask, talk, speak, hear, feel, feels, hate, hope, forget, send,
    buy, bought, sit, move, hang, hold, holds, shut, turn, use, eat, bye, goodbye, out, off, down, gonna, wanna, cancel,
    quit, exit, reset, restart, delete
  # Words that are learned only from a sentence that is a lesson in any case.
  state: >-
    open, closed, broken, full, empty, missing, lost, loose, wet, dry, damp, dirty, filthy, dusty, sticky, greasy, muddy,
    messy, smelly, clean, hot, warm, cold, cool, heavy, new, old, fresh, fragile, sharp, sore, upside down
  opinion: >-
    good, great, nice, fine, bad, better, best, worse, worst, awesome, wonderful, lovely, beautiful, pretty, cute, ugly,
    perfect, excellent, brilliant, fantastic, terrible, awful, horrible, funny, weird, strange, odd, crazy, silly, stupid,
    clever, smart, ridiculous, easy, difficult, important, useful, expensive, cheap, same, different, normal, real,
    favourite, favorite, true, false, possible, impossible, ready, busy, tired, hungry, happy, sad, done, late, early,
    fun, enough, next, slow, fast, quiet, loud, free, fair, wow, whoa, ouch, ugh, huh, haha, damn, whatever, anyway, cheers
  talk: >-
    today, tomorrow, yesterday, tonight, morning, afternoon, evening, night, day, week, weekend, month, year, time,
    hour, minute, moment, sec, o clock, later, forever, in/out here, soon, always, monday, tuesday, wednesday, thursday, friday,
    saturday, sunday, birthday, lunch, dinner, breakfast, break, meeting, weather, home, work, job, friend, people,
    news, music, story, joke, idea, problem, question, answer, point, mistake, reason, way, luck, shame, mess, test,
    life, sense, boy, girl, god

endings:
  doing: ing
  done: ed
  opinion: ally, ully, ntly, usly, tely, ndly, ckly, owly, pily, sily, less

# What common words are about, so that "red mug" is a colour and a name, and "coffee mug" one name.
kinds:
  color: >-
    red, orange, yellow, green, blue, purple, pink, brown, black, white, grey, gray, violet, beige, tan, cyan, magenta,
    turquoise, teal, maroon, crimson, scarlet, indigo, lilac, mauve, navy, khaki, burgundy, ochre, golden, gold, silver,
    reddish, orangish, yellowish, greenish, bluish, purplish, pinkish, brownish, whitish, greyish, grayish
  shape: round, square, oval, oblong, circular, triangular, rectangular, cylindrical, spherical, conical, cubic, curved
  size: medium, giant, gigantic, enormous, massive, miniature, mini
  pattern: striped, stripy, stripey, spotted, spotty, dotted, checked, checkered, chequered, plaid, speckled, plain, patterned

contexts:
  - {words: name, is: kind object, after: a, before: <edge>}
  - {words: s, is: be, after: <determiner> <pronoun> <one> <what> <where> <stop> here there he she}
  - {words: s, is: be, before: <determiner> <not> <at> <relation>}
  - {words: s, is: verb, after: let}
  - {words: here, is: pronoun this, after: <edge> <opener> <and>, before: <be> s}
  - {words: that, is: determiner that, after: <content>, before: s <be>, then: a an}
  - {words: so is, is: be, before: it}
  - {words: <opinion>, is: filler, after: <word>, before: <stop>}
  - {words: "that, which", is: relative, after: <content> <one> <thing> <kind> <side> <rank> <scene> you me, before: <be> s <has> <not> <relation> <rank> <verb> <word> <done> i you we the a}
  - {words: which, is: relative, after: <comma>, before: <be> <has>}
  - {words: that, is: filler, after: <ask> <see> <opener> <not>, before: <pronoun> this the}
  - {words: left, is: relation left, after: <content> <one> <thing> <pronoun> <be> this that, before: of}
  - {words: right, is: relation right, after: <content> <one> <thing> <pronoun> <be> this that, before: of}
  - {words: of, is: filler, after: <relation>}
  - {words: "not really, not quite, not exactly, not at all, far from", is: not, before: <content>, after: <be> <edge> <has>}
  - {words: "not really, not quite, not exactly, not at all", is: not, after: <be> <has>}
  - {words: is, is: tag, after: <content> <comma>, before: it, then: <edge>}
  - {words: "robot, picture, photo, exit, right, <number>", is: word, after: a an}
  - {words: sky, is: word, after: <be> a, before: <word>}
  - {words: right, is: filler, before: <relation> <at> <between> <with>}
  - {words: right, is: tag, after: <content> <kind> <comma>, before: <stop> <question>}
  - {words: right, is: "yes", after: <stop>, before: <edge>}
  - {words: "correct, no", is: tag, after: <comma>, before: <question>}
  - {words: "no", is: not, after: <be> <has> <with>}
  - {words: "exactly, definitely, certainly, absolutely, ok, okay, alright", is: "yes", after: <stop>, before: <stop>}
  - {words: "maybe, perhaps, pass, neither", is: skip, after: <stop>, before: <stop>}
  - {words: actually, is: sorry, after: <stop> <opener>}
  - {words: "wrong, correct", is: opinion, after: <determiner>}
  - {words: stop, is: not, before: <call>}
  - {words: stop, is: word, after: <determiner>}
  - {words: not, is: non, after: the a an}
  - {words: "can", is: verb, before: <pronoun> <verb> <see> <not>}
  - {words: "can", is: verb, after: <pronoun> <relative> he she}
  - {words: look, is: opener, after: <content>, before: <determiner> <pronoun> <edge>}
  - {words: "look, look like", is: be seems, after: <pronoun> <determiner> <content> <one> <not> <thing>}
  - {words: "like, have", is: verb, after: i we you}
  - {words: "do, does", is: filler, before: <not>}
  - {words: "love, dear, mate, darling, honey, buddy, sweetie, pal", is: filler, after: <content> <comma> <one>, before: <edge>}
  - {words: "side, end, edge, part, corner, half, portion, area", is: filler, after: <side> <rank>}
  - {words: "way, outside, outer", is: filler, after: <content> <one> <be> <at> the, before: <at> <to> <side>}
  - {words: <fetch>, is: verb, after: ll will <was>}
  - {words: turn, is: talk, after: my your}
  - {words: "picture, image, photo", is: thing, after: <stop> the this, before: <be>}
  - {words: "a, an", is: filler, after: half}
  - {words: "only, just", is: and but, after: <one> <word> <other>, before: <word> <at>, then: <stop> <word>}
  - {words: one, is: determiner a, after: <and> <relation> <between>, before: <word>}
  - {words: pretty, is: filler, before: <relation> <rank> <word> <size>}
  - {words: out of, is: at in, before: this}
  - {words: then, is: filler, before: <edge>}
  - {words: "name, list", is: what, after: <stop> <opener> <address>, before: <determiner> <pronoun>}
  - {words: "nearest, nearer, closest, closer", is: relation nearest, before: the this that you me}
  - {words: but, is: not, after: <thing>}
  - {words: "label, tag, save, learn, store, register, mark", is: call, after: <stop> <opener> <address>, before: this it}
  - {words: "only, just", is: and but, after: <also> <word>, before: a an}
  - {words: leave, is: fetch leave, after: <edge> <opener> <address> <and>, before: <determiner>}
  - {words: "right now, right here, right there", is: side right, after: the my your}
  - {words: right, is: opener, after: <stop>, before: <opener> <pronoun> this that}
  - {words: except, is: and but, before: it this}
  - {words: touch, is: fetch, after: <edge> <and> <opener> <address> <not>, before: <determiner>}
  - {words: "corner, edge", is: scene elsewhere, after: the}
  - {words: "top, bottom, back, front, pick, show, lift, pass, count", is: word, after: a an <be> <word>, before: <stop> <word> <with>}
  - {words: <scene>, is: word, after: a an, before: <word>}
  - {words: <done>, is: verb, after: <word> <pronoun>, before: <determiner> <to> <at> <with> <for> <pronoun> <relation>}
  - {words: <doing>, is: verb, before: <determiner> <pronoun> <to>}
  - {words: "and", is: join and, after: <content> <kind>, before: <content>}
  - {words: "or, nor", is: join or, after: <content> <kind>, before: <content>}
  - {words: nor, is: and or}
  - {words: <comma>, is: join and, after: <word> <size> <done> <state>, before: <word> <size> <done> <state> <non>}
  - {words: <comma>, is: filler, after: <content>, before: or}

recogniser_noise: >-
  thanks for watching, thank you for watching, please subscribe, like and subscribe, subscribe to, subtitles by,
  subtitled by, captions by, transcribed by, transcription by, see you in the next video, see you next time

# Each of these is also known with a letter doubled, swapped or dropped, and by the spellings after it.
slips:
  this: dis, htis, thid, thos, yhis
  that: dat, thar
  thats: ""
  it: ""
  its: itz
  is: iz, ia
  the: hte
  not: nt, ont, noy
  isnt: ""
  what: wot, wut
  whats: ""
  where: wher
  which: ""
  find: ""
  color: ""
  colour: ""
  shape: ""

# From an adjective to its noun.
derivations:
  - ['(?<=..)gular$', gle]
  - ['(?<=...)cular$', cle]
  - ['(?<=...)drical$', der]
  - ['(?<=...)ic(al)?$', e]
often_run_on: is, color, colour, colored, coloured, shape, shaped

# How the robot names things. A list gives the masculine and the feminine; `tidy` then mends what was joined.
wording:
  and: "{} and {}"
  or: "{} or {}"
  not: "not {}"
  named: "{quality} {name}"
  a: "a {}"
  some: "{}"
  some_of: "{}"
  measures: {pair: pair, other: lot, of: "{measure} of {thing}"}
  the: "the {}"
  the_one: "the {} one"
  a_thing: "something {}"
  the_one_at: "the one {}"
  this_one: this one
  owned: "{owner}’s {words}"
  yours: "your {words}"
  thing: thing
  counted: "{count} {thing}"
  nameless: "{} that I have no word for"
  numbers: one, two, three, four, five, six, seven, eight, nine, ten
  plurals: [['(?<=at)o$', oe], ['(?<=i)fe$|(?<=lea|car|hel)f$', ve], ['([^aeiou])y$', '\1ie'], ['(x|ch|sh|ss)$', '\1e'], ['(?<!s)$', s]]
  tidy: [['\ba (?=[aeio]|u(?!ni|s|t[ei]))', 'an ']]
  sides: {left: on the left, right: on the right, front: at the front, back: at the back, middle: in the middle, your_left: on your left, your_right: on your right}
  relations:
    left: "to the left of {}"
    right: "to the right of {}"
    front: "in front of {}"
    behind: "behind {}"
    on: "on {}"

# The robot knows its own voice by the words before the first slot, so they must be words that no teacher would say.
replies:
  learned: "Thank you, I have learned “{words}”."
  corrected: "Thank you, I have corrected it to “{words}”."
  noted: "Thank you, I have noted that."
  known: "That fits what I know of {thing}."
  confirm: "Just to be sure: shall I learn “{words}” for {thing}?"
  dropped: "All right, I have learned nothing from that."
  undone: "All right, I have taken back “{words}”."
  nothing_to_undo: "I have no recent lesson of yours to take back."
  what_then: "Then teach me: what would you call it?"
  yes: "Yes, I would call it “{words}”."
  no: "No, I would not call it “{words}”."
  unknown: "I cannot tell yet whether to call it “{words}”."
  yes_there: "Yes, as far as I can see."
  no_there: "No, not as far as I can see."
  unknown_there: "I cannot tell that from what I see."
  untaught: "Nobody has taught me “{words}” yet."
  whose: "Nobody has told me whose things these are."
  not_understood: "I did not understand “{words}”."
  identified: "I have learned to call it {thing}."
  defined: "All right, I have noted what kind of word “{words}” is."
  kind_yes: "As I have learned it, “{words}” is that kind of word."
  kind_no: "As I have learned it, “{words}” is not that kind of word."
  kind_unknown: "I cannot tell yet what kind of word “{words}” is."
  by_general: "I am going by general knowledge for “{words}”."
  all_by_general: "I am going by general knowledge."
  kind_yes_in_general: "From general knowledge, “{words}” is that kind of word."
  kind_no_in_general: "From general knowledge, “{words}” is not that kind of word."
  by_teaching: "I am going by what I was taught."
  identified_in_general: "From general knowledge, I would call it {thing}."
  guessed: "I am not sure, but from general knowledge my guess is {thing}. Am I right?"
  tell_me: "Would you have me call it “{words}”?"
  still_looking: "I am still looking at the things. Please ask again in a moment."
  doubtful: "I am not sure what to call it."
  another_side: "Can you show me another side of it?"
  uncover: "A part of it is hidden. Can you move it into the open?"
  unidentified: "I have no word for that yet."
  found: "I have found {thing}."
  found_at: "I have found {thing}, {place}."
  there_is: "Yes, I have found {thing}, {place}."
  not_found: "I see nothing that I would call “{words}”."
  not_there: "I see nothing like that in that place."
  empty_table: "From here the table looks empty."
  left_alone: "All right, I will leave it."
  counted: "From here I count {thing}."
  listed: "From here I can see {thing}."
  which_of: "Do you mean {thing}?"
  question: "Help me learn: would you call this one “{word}” too?"
  which_one: "I do not know which object you mean. Which one is it? Describe it, or click on it and say “this one”."
  no_object: "I cannot see the object that you mean."
  put_it_down: "I cannot make out what your hand is showing me. Please put it down, and say that again."
  no_table: "I see no table in front of me."
  no_camera: "I am getting no pictures from the camera."
  learning_off: "I am not learning at the moment."
  failed: "Sorry, I could not do that."
  affirm: "this is {word}"
  deny: "this is not {word}"
