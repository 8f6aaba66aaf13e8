# English. docs/languages.md explains each section. No list may hold a word for something that can be seen.
stemmer: english
head: last

# Never words. An entry of several words counts only as a whole.
function_words:
  article: a, an, the, some, another, any, one, ones, its, my, your, our, his, her, their, each, every, other
  this: this, that, these, those, it, they, here, there
  be: is, are, s, re
  this_is: its, thats, heres, theres, theyre, thisis
  is_not: isn t, isnt, aren t, arent, ain t
  seem: >-
    looks, look, seems, seem, appears, appear, resembles, resemble, called, named, known as, has, have, shows, contains,
    made of, made from, made out of, to be, must be, might be, may be, could be, would be, should be, can be, will be
  not: >-
    not, never, non, neither, nor, without, isn t, isnt, aren t, arent, ain t, doesn t, doesnt, don t, dont, hasn t,
    wasn t, wouldn t, cannot, can t, instead of, rather than, anything but, except, no longer, other than,
    far from, nowhere near, hardly
  doubt: >-
    i don t think, i dont think, i do not think, i don t believe, i dont believe, i do not believe, i doubt,
    i wouldn t say, i wouldnt say, i would not say, i don t really think, i really don t think,
    don t think, dont think
  no: no, nope, nah, wrong, incorrect, negative
  yes: yes, yeah, yep, yup, correct, exactly, indeed, affirmative, absolutely, definitely, certainly, of course, uh huh
  sorry: sorry, oops, i meant, i mean, i said, correction, my mistake, my bad, actually
  thanks: thanks, thank you
  opener: >-
    ok, okay, oh, ah, um, uh, er, hmm, so, now, and, but, well, hey, hi, hello, please, alright, all right, look, see,
    listen, also, then, wait, i think, i believe, i guess, i d say, i would say, maybe, remember, learn, by the way
  hedge: >-
    very, quite, rather, really, fairly, somewhat, slightly, mostly, mainly, almost, nearly, just, only, also, too, so,
    still, yet, actually, probably, possibly, perhaps, maybe, definitely, certainly, clearly, fully, completely,
    totally, entirely, perfectly, exactly, all, both, either, more, most, less, even, like, as, such, a bit, at all,
    as well, not only, not just, again, usually, commonly, kinda, sorta, already, pretty much
  of: of
  and: and, but
  or: or, nor
  link: with, in, for, from, to, at, by, into, about, than, up, out, off
  beside: >-
    on, upon, atop, on top of, next to, close to, beside, near, behind, in front of, under, underneath, beneath, below,
    above, against, between, among, left of, right of, to the left of, to the right of, on the left of, on the right of,
    far from the, unlike
  relative: that, which, whose, who
  what: what, whats, which
  where: where, wheres
  fetch: >-
    find, locate, fetch, grab, bring, show, get me, give me, hand me, pass me, pick up, point to, point at, point out,
    look for, search for, looking for
  request: >-
    can you, could you, would you, will you, tell me, do you know, do you think, would you say, i want, i need,
    i d like, i would like, i wonder, help me, check if, check whether
  person: >-
    i, me, you, he, him, she, we, us, them, m, im, ive, ll, ve, youre, mine, yours, ours, hers, myself, yourself,
    anyone, anybody, someone, somebody, everyone, everybody, nobody
  grammar: >-
    am, was, were, be, been, being, do, does, did, didn t, didnt, had, having, will, would, shall, should, could, may,
    might, must, won t, let s, lets, let, how, why, when, if, whether, because, while, though, although, however, since,
    until, after, before, over, down, away, through, during, much, many, nothing, anything, everything, else, itself,
    call, think, say, got, get, looking, anywhere, somewhere

# Words about the act of describing. They carry nothing: "yellow in colour" is "yellow".
frame_words:
  color: color, colour, colors, colours, colored, coloured, in color, in colour, hue, shade of
  shape: shape, shapes, shaped, in shape, in the shape of, in the form of, form of
  generic: object, objects, thing, things, item, items, something
  framing: >-
    kind of, sort of, type of, piece of, pair of, in size, picture of, pictures of, image of, images of, photo of,
    photos of, photograph of, pictured, name of

# Ordinary words, which patterns also use to tell a description from other talk.
cue_words:
  address: robot
  place: background, backdrop, foreground, table, tabletop, desk, surface, floor, ground, counter, space, shelf, wall
  # Never the object in hand: "the sky is blue".
  scenery: sky, sun, moon, sea, ocean, world, room, ceiling, wall, walls, floor
  posture: lying, laying, sitting, resting, standing, placed, located, situated
  depiction: picture, pictures, image, images, photo, photos, photograph, scene
  # News about a thing elsewhere: "the door is open". They do describe after "this is".
  state: open, closed, broken, low, full, empty, missing, lost, loose, wet, dirty, clean, available, due, offline
  # Allowed in a description, but not enough to make one.
  weak: >-
    good, great, nice, fine, bad, better, best, worse, worst, cool, awesome, amazing, wonderful, lovely, beautiful,
    pretty, perfect, excellent, brilliant, fantastic, terrible, awful, horrible, funny, weird, strange, odd, crazy,
    silly, stupid, interesting, boring, annoying, ridiculous, hilarious, incredible, unbelievable, insane, absurd,
    awkward, embarrassing, obvious, likely, unlikely, unfortunate, typical, tricky, complicated, simple, scary, rude,
    helpful, impressive, neat, super, worth, useless, pointless, unfair, true, false, right, easy, difficult, important,
    useful, cold, hot, warm, loud, quiet, expensive, cheap, new, same, different, normal, real, delicious, tasty,
    favourite, favorite, first, last, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, twenty,
    thirty, fifty, hundred, q
  # A phrase that holds one of these is not the name of a thing.
  talk: >-
    bye, goodbye, cheers, welcome, congratulations, excuse, pardon, bless, wow, whoa, ouch, ugh, huh, haha, damn, gosh,
    god, whatever, anyway, sure, dear, guys, folks, mate, dude, sir, today, tomorrow, yesterday, tonight, morning,
    afternoon, evening, night, noon, midnight, day, days, week, weeks, weekend, month, year, years, time, times, hour,
    hours, minute, minutes, second, seconds, moment, sec, o clock, late, later, early, soon, always, sometimes, ago,
    next, past, monday, tuesday, wednesday, thursday, friday, saturday, sunday, birthday, holiday, vacation, christmas,
    lunch, dinner, breakfast, break, meeting, deadline, appointment, schedule, class, lecture, exam, party, trip,
    traffic, weather, rain, sunny, cloudy, windy, outside, upstairs, downstairs, home, office, work, works, worked, job,
    boss, colleague, friend, mom, mum, dad, wife, husband, brother, sister, kids, people, email, internet, wifi,
    password, network, news, music, movie, story, joke, idea, problem, problems, question, answer, point, plan, deal,
    mistake, fault, issue, reason, way, turn, chance, luck, shame, pity, fun, mess, test, project, report, life, price,
    lot, noise, matter, sense, worries, worry, doubt, rush, hurry, surprise, enough, ready, busy, tired, hungry,
    thirsty, sick, happy, sad, glad, afraid, done, gone, finished, dead, fair, possible, impossible, necessary, urgent,
    serious, careful, free, slow, fast, quick, quickly, locked, stuck, cancelled, canceled, delayed, go, goes, going,
    doing, clue, questions, ideas, thoughts, plans, noisy, went, come, comes, came, take, takes, took, put, make, makes,
    give, gave, keep, keeps, grief, lunchtime, all set, leave, stay, stop, start, try, help, need, needs, want, wants,
    know, mean, means, said, says, tell, told, ask, talk, speak, hear, heard, feel, feels, love, hate, hope, wish, mind,
    care, forget, forgot, remind, send, sent, buy, bought, pay, meet, sit, move, hang, hold, shut, follow, happen,
    happens, happened, depends, sounds, smells, hurts, enjoy, understand, agree, guess, kidding, joking, earlier,
    forever, anymore, pleasure, nonsense, trouble, emergency, disaster, nightmare, relief, bummer, sucks, stinks, gonna,
    wanna, gotta, goodness, goodnight, howdy, phew, yikes, shh, hurray, promise, suppose, wonder, finish, begin,
    continue, repeat, explain, write, read, eat, sleep, relax, calm, walk, run, catch, join, worried, excited, bored,
    angry, upset, starving, exhausted, alone, together, ahead, around, everywhere, nowhere, course, chat, update,
    quit, exit, undo, redo, cancel, abort, halt, pause, resume, reset, restart, reboot, shutdown, logout, delete, erase,
    remove, unlearn, ignore, skip, retry, revert, save, status, settings, nevermind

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

endings:
  doing: ing
  did: ed
  weak: ally, ully, ntly, usly, tely, ndly, pily, sily, less

patterns:
  noun: (<thing> | <frame> | <weak> | one | ones | here | there)
  # After an article only the last word counts: "a lunch box" is a thing, "a long day" is not.
  name: ((?<= <article>) <word>{1,5})? <thing> (<thing> | <weak>)* (?! <word>)
  subject:
    - <this> <noun>{0,4} (in (the | this) <depiction>)?
    - (?! the <noun>{1,4} <be> (<hedge> | <not>)* (<state> | <did>) <hedge>? <end>)
      (the | its | a | an) <noun>{1,4} (of (<article> | <this>)? <noun>{0,3})?
    - <frame>{1,2} | <depiction> | in (the | this) <depiction> <comma>?
    - <what> (i | you | we) can? (see | have) here?
  copula: (<be> | <seem>) (<be> | <seem> | <hedge> | looking | <this> <be>)*
  # "It is raining" and "it is hard to say" describe nothing.
  predicate:
    - (?! <hedge>* <doing> (?! <frame>) | so <word> <end>) (?! <weak>* <word> (to | for | that (<this> | <article>
      | <person>) | in here | out | <person>)) (in (?= <pad>* <thing>{1,2} <frame>))? (<pad> | <comma> | non | <and>
      (?! <this>))* <name>
  bare_part: (<thing> | <pad> | <link> | <beside> | <posture> | <and> | <or> | <comma> | <not> | no | it | down)
  # A word before an article is a verb: "close the door".
  bare:
    - (?! <doing>? <thing> (<link> | <beside>)? (the | my | your | it) | <thing> <article> | (my | your | his | her
      | our | any)) (?! <thing> (up | out | off | on) <end> | <hedge>* <doing>+ (<end> | <link>) | <address> <end>
      (?<= <opener> .)) (?! the? <word>{1,3} <hedge>? (<did> (<end> | <link> | <hedge> | <article>) | (at | to | for
      | by | from) <word>)) (<pad> | <comma> | non)* <thing> <bare_part>* (<end> | <relative> | <this> <be> | <be> (here
      | shown | <posture> | <frame>))
  # True of a kind or of the surroundings, whatever is on the table: "a banana is yellow", "all limes are green".
  general:
    - (a | an | every | any | all | most) (?! <depiction>) <thing>{1,2} (is | are | <is_not>) (<hedge> | <not>)*
      (?! <posture> | <did>) (<word>{1,2} | <article> <word> (?= <end>)) <frame>? (<end> | <comma> | <and> | <or>)
    - the? <scenery> (<be> | <is_not> | <seem>)
  description:
    - (<beside> <pad>* <noun>{1,3} <comma>?)? (<subject> <copula> | <this_is> <copula>?) <predicate>
    - <beside> <pad>* <noun>{1,3} <be> <predicate>
    - (?! have) (<seem>+ | <be> | (i | we | you) can? see | here (i | we | you) can? (have | see) | this) (?= <hedge>*
      (a | an | some | <frame>)) <predicate>
    - ((i | we | you | they) would?)? call <this> <predicate>
    - (at <this> | <this> (?= <word>{2})) <predicate> <end>
    - <seem> like <predicate> <end>
    - (a | an) <pad>* <name> (?! (<bare_part> | <word>)* (<person> | <grammar>))
    - <bare>
  denial:
    - (<subject> | <this_is>) (<be> | does | do | <hedge>)* <not> <copula>? <predicate>
    - (?! there | theres) (<subject> <be> | <this_is>) no <predicate>
    - <doubt> <doubted> <predicate>
    - (not | neither) <predicate> (<end> | <comma> | <and> | <this> | <this_is> | a | an | nor)
  doubted: that? (<subject> <copula> | <this_is>)
  correcting: ^ (<opener> | <address> | <no> | <sorry> | <mark>)*
  rebuttal:
    # Without a pause, "no clue" and "no green" correct nothing.
    - <no> (?! <word>) (<comma>? (<this> <be>? | <this_is>) <not> (?= <mark> | <this> | <this_is>))?
    - (<this> <be> | <this_is> | you (are | re)) (wrong | incorrect | not (right | correct | true))
    - <doubt> so
    - not (quite | exactly | really) (?= <mark> | <this> | <this_is>)
    - <sorry>
  tag: (right | correct | no | <is_not> <this> | <be> (it | they) not? | <not> it)
  asking: <lead> (<request> <lead>){0,3}

  is_yes:
    - <lead> ((<yes> | sure | right | true | (<this> <be> | <this_is> | you (are | re)) (right | correct | true))
      <lead>){1,4} (<this> (<be> | does) <hedge>?)? <tail>
    - <lead> (it is | they are | i think so) <tail>
  is_no:
    - <lead> (<no> <lead>){1,4} ((<this> <be>? | <this_is>)? <not> <hedge>?)? <tail>
    - <lead> (<no> <lead>)? (<this> <be>? | <this_is>) (<not> (right | correct | true)? | wrong | incorrect) <tail>
    - <lead> (<no> <lead>)? (not <hedge> | <yes> not | <doubt> (so | it | it is)) <tail>
  is_identify:
    - <asking> <what> (<frame> | <and> | <thing> (?= <be>)){0,4} (<be> | about | do you (see | call | think) | does)?
      (<article> | <frame> | <of>)* (<this> | <this_is> | <frame>) (<frame> | one | here | <be> | <seem> | like)* <tail>
    - <asking> <what> (<color> | <shape>) <be> (<article> | <this>) <name> <tail>
    - <asking> <what> (do you | <request>) see (here | there)? <tail>
    - <lead> (<request> <lead>)? (describe | identify | name | <request> about) (<this> | the) (<frame> | one)* <tail>
  is_find:
    - <asking> (i (m | am) <hedge>? | im)? <fetch> (me | us)? (<where> <be>?)? (<pad> | <this> | anything | <relative>
      | <be> | <not>)* <name>
    - <asking> <where> (<be> | did i put)? (<pad> | <this> | <relative> | <be> | <not>)* <name>
    - <asking> which (<noun> | of | <this> | them | the){0,4} (<be> | <is_not>) <not>? <predicate> <tail>
    - <asking> (<be> there | do you see | (?<= <request>) see) (anything | <pad>)* <name>
    - <lead> (<request> | get | pick | take) the <name> <tail>
  is_ask:
    - <asking> <be> (this | it) <pad>* (<weak> | <frame>) <tail>
    - <asking> (<be> | <is_not>) (<this> | the) (<noun>{1,3} (?= <article> | <not> | <hedge>))? <not>? <seem>?
      <predicate>
    - <asking> (does | do | would | could | might) (<this> | the) <noun>{0,3} (<seem> | be) <predicate>
    - <lead> (<request> <lead>){1,3} (if | whether | that)? (<subject> <copula> | <this_is> | call <this>) <not>?
      <predicate>
    - <lead> (<subject> (<copula> | <is_not>) | <this_is>) <not>? <predicate> <comma>? (<tag> | or not) $
    - <lead> (<subject> (<copula> | <is_not>) | <this_is>)? (<pad> | <not>)* <thing>{1,4} <frame>? <comma>? right $
  is_small_talk:
    - (?! .* <thing> | <lead> (<this> <be> | <this_is>)) .* (<talk> | <person> | <thanks> | <opener> | <number>)
    - <lead> (shall | should | lets | let | how | why | when | did) (<person> | <be> | do | was | about)

  or_phrase: <comma>? <or> (<be> <this>)? <article> (<article> | <hedge> | <frame>)*
  setting: (<article> | <hedge> | <of> | <frame> | <this>){0,4}
  aside:
    - ^ <lead> [<address>] (?= <mark> | <this> | <this_is> | <be> (<this> | the) | <what> | <where> | <fetch>
      | <request>)
    - <comma> [<address>] <end>
    - ^ <lead> (<no> <mark>?)? (<this> <be> | <this_is> | you (are | re)) not? [right | true] (?! <word> | <frame>)
    - (<word> | <frame>) <comma>? [right] <stop>? $
    # What the object is compared with, or only looks like.
    - same (<frame> | <word>)? as <setting> <word>{0,3}
    - (<be> | <this_is> | has) the <color> of <article> [<word>{1,3}]
    - (looks | look | seems | appears | resembles) [(<pad> | <word>){1,6}] <comma>? (but | though | although)
      <hedge>? (<this> <hedge>? (<be> | <is_not>) | <this_is> | <be> | <is_not>)
    # "It is not red blue" or "it is not light blue": either way, nothing is known of the second word.
    - <correcting> (<this> <be>? | <this_is>) <not> <word> [<thing>{1,2}] <end>
    - ^ <asking> [describe | identify | name | pick | take] (?= <this> | the)
    - (i | you | we | it | they | which) [can]
    - (this | the) [<depiction>] (?= <be> | <seem> | <comma>)
    - in (this | the) <depiction>
    - <posture> (?= <beside> | in | here)
    - (<beside> | than) <setting> (<word> | <frame>){0,3} <word> (<of> <setting> <word>{1,3})?
    - (in | with) <setting> (<word> | <frame>){0,3} <place>
    # The colour of a part is not the object's: "a mug with a red handle".
    - with <setting> [(<word> <and>?){1,3}] <word> (?! <word> | <frame>)
    - (?<= <word>) in (a | an | the | my) <word>{1,3} (?! <word> | <frame>)
    - <word> [(like | as) (a | an | the) <word>{1,3}]
    - (<word>{1,2} <frame>?)? (background | backdrop) (<frame>? <be> (<word> | <pad>){1,5} (<and> <word> (?! <word>))?)?
    - (<mark> | <and>) [the <place> <be> (<word> | <pad>){1,5}]
  quality:
    - (<be> | <this_is> | <is_not> | <seem>) (<hedge> | <not> | <color>){0,3} [<word>{1,3} ((<and> | <or> | <comma>)
      <word>{1,3}){0,4}]
    - "[<word>{1,3} ((<and> | <or> | <comma>) <word>{1,3}){0,4}] (?= <color> | <generic> | one)"
    - <article> [(<word> (<and> | <comma>)){1,4}] (?= <word>{2})
    - <color> <of>? [<word>] (?<! <word> <color> <word>) (?! <word>)
  denied: (<article> | <hedge> | <seem> | <of> | <frame> | be){0,6} <word>{1,4}
  negation:
    - non [<word>]
    # Speech has no comma: "not red blue".
    - <correcting> not [<word>] (?= <thing>{1,2} <tail>)
    - (<be> | <this_is>) [<word>] not <stop>? $
    - (<not> (think (<this> <be> | <this_is>) | call <this>)? | <doubt> <doubted>
      | (with | <seem> | <be> | <this_is>) no)
      [<denied> (<frame>? (<comma> <word>){0,4} <comma>? <or> <denied>){0,6}]

# From an adjective to its noun.
derivations:
  - ['(?<=..)gular$', gle]
  - ['(?<=...)cular$', cle]
  - ['(?<=...)drical$', der]
  - ['(?<=...)ic(al)?$', e]
often_run_on: is, color, colour, colored, coloured, shape, shaped

conjunctions:
  and: "{} and {}"
  or: "{} or {}"
  not: "not {}"

# The robot knows its own voice by the words before the first slot, so they must be words that no teacher would say.
replies:
  learned: "Thank you, I have learned “{words}”."
  corrected: "Thank you, I have corrected it to “{words}”."
  yes: "Yes, I would call it “{words}”."
  no: "No, I would not call it “{words}”."
  unsure: "I cannot tell yet whether to call it “{words}”."
  untaught: "Nobody has taught me “{words}” yet."
  identified: "What I have learned to call it: {words}."
  unidentified: "I have no word for that yet."
  found: "I have found “{words}”: {count} in view."
  not_found: "I see nothing that I would call “{words}”."
  question: "Help me learn: would you call this one “{word}” too?"
  noted: "Thank you, I have noted that."
  which_one: "I do not know which object you mean. Click on it, or put it down again."
  no_object: "I cannot see the object that you mean."
  no_table: "I see no table in front of me."
  no_camera: "I am getting no pictures from the camera."
  learning_off: "I am not learning at the moment."
  failed: "Sorry, I could not do that."
  affirm: "this is {word}"
  deny: "this is not {word}"
