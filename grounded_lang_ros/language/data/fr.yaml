# French. docs/languages.md explains each section and word class. No class may hold a colour, a shape or a thing.
stemmer: french
letters: '[èêàâçîôûùœ]|é$'
head: first
verb: first
owner: after
plural: '^(les|des|ces|mes|tes)\b'
feminine: '^(la|une|cette|ma|ta|sa)$'
masculine: '^(le|un|ce)$'

contractions: {voici: ceci est, voilà: cela est, du: de le, au: à le, aux: à les, d: de, qu: que, j: je}

words:
  determiner:
    a: un, une, des, quelques, n importe quel/quelle
    the: le, la, les, l, sa, son, ses, leur
    this: ce, cet, cette, ces, celui/celle ci
    that: celui/celle là
    my: mon, ma, mes, notre
    your: ta, ton, tes, votre
    all: tous, toutes, tous/toutes les, chaque, les deux
  pronoun:
    this: ceci, ça, ca c
    that: cela
    it: c, il, elle, ils, elles
    me: je, moi, nous, on
    you: tu, toi, vous
  one: celui, celle, ceux, celles
  thing: {"": "objet, objets, chose, choses, truc", a: "quelque chose, quelque chose de"}
  kind: {color: "couleur, couleurs, teinte, coloré, colorée", shape: "forme, formes, en forme", size: taille, pattern: motif}
  other: autre, autres
  number: {"2": deux, "3": trois, "4": quatre, "5": cinq, "6": six, "7": sept, "8": huit, "9": neuf, "10": dix}
  ordinal:
    "1": premier, première
    "2": deuxième, second, seconde
    "3": troisième
    "4": quatrième
    "5": cinquième
    "-1": dernier, dernière
  size: {big: "grand, grande, gros, grosse", small: "petit, petite", tall: "haute", short: "basse"}
  rank:
    near: plus proche/près, le/la plus proche/près
    far: plus loin/éloigné/éloignée, le/la plus loin/éloigné/éloignée
    left: le/la plus à gauche, tout à gauche
    right: le/la plus à droite, tout à droite
    big: le/la plus grand/grande/gros/grosse
    small: le/la plus petit/petite, le/la moins grand/grande/gros/grosse
    tall: le/la plus haut/haute
    short: le/la plus bas/basse
    alone: isolé, isolée, tout seul, toute seule, à l écart
  side:
    left: gauche, côté gauche
    right: droite, côté droit
    front: l avant
    back: le fond, l arrière
    top: haut
    bottom: bas
    middle: milieu, centre
  scene:
    "": >-
      fond, table, surface, bureau, image, photo, groupe, rangée, tas
    elsewhere: sol, mur, ciel, soleil, lune, mer, plafond, monde
  of: de
  to: {to: "à, vers", from: "depuis, en partant de, à partir de"}
  at: {on: "sur", in: "dans, en"}
  relation:
    near: près/proche de
    beside: à côté de, contre, touche, collé/collée à
    far: loin de
    front: devant, en face de
    behind: derrière
    above: à le dessus de
    under: sous, en dessous de
    big: plus grand/grande/gros/grosse que
    small: plus petit/petite que
    tall: plus haut/haute que
    short: plus bas/basse que
  viewpoint:
    me: de mon point de vue, vu de chez moi
    you: de ton/votre point de vue, vu de chez toi/vous
  between: entre
  with: avec
  like: comme
  for: pour, par, sans, que, dont, de la même couleur/forme que, pareil que
  relative: qui
  be:
    "": est, sont, soit, être, s agit de, se trouve
    named: s appelle
    seems: semble, ressemble à, a l air, on dirait
  call: appelle, appelles, appeler, appellerais, appelons, on va le/la/l appeler
  has: a
  not: >-
    pas, pas tout à fait, pas besoin de, pas la peine de, ni, jamais, n est plus, sauf, à le lieu de, loin de être,
    arrête de, je ne pense/crois/trouve/dirais pas que, je pense/crois pas que, je doute que
  was: était, étaient, sera, serait, avait, été, croyais, pensais, aimerais, avant
  and: {and: "et, puis, parce que, car", but: mais, or: ou}
  also: aussi
  fetch: >-
    trouve, trouvez, trouver, cherche, cherchez, chercher, montre/montrez moi, montrer, donne, donnez, donner, apporte,
    apportez, apporter, amène, passe/passez moi, passer, prends, prenez, prendre, attrape, ramasse, va chercher,
    je voudrais/veux/cherche, il me faut, je ai besoin de
  where: où, où est ce que
  what: >-
    quoi, tu reconnais, reconnais tu, tu te souviens de, comment, que est ce que/qui, que est ce, que y a t il,
    que vois tu, que voyez vous, décris, identifie
  which: quel, quelle, quels, quelles, lequel, laquelle
  count: combien, combien de
  exists: {"": "il y a, y a", asked: "y a t il"}
  see: vois, voit, voyez
  ask: est ce que, dis/dites moi si, me dire si, sais tu si, tu es sûr/sûre que, tu crois/penses que
  tag: n est ce pas, hein, pas vrai, ou pas
  yes: oui, ouais, exact, exactement, correct, bien sûr, tout à fait, en effet, absolument, c est ça/vrai/exact/correct
  no: non, pas de le tout, pas vraiment, je ne pense/crois pas
  wrong: faux, incorrect, c est faux, tu te trompes, tu as tort, ce n est pas ça/vrai, c est pas ça/vrai
  sorry:
    "": pardon, désolé, désolée, en fait, je voulais/veux dire, enfin, ou plutôt
    mistake: je me suis trompé/trompée, je ai fait une erreur, c était une erreur, au temps pour moi, autant pour moi
  skip:
    "": >-
      aucun, aucune, aucun/aucune des deux, je ne sais pas, je sais pas, aucune idée, passe, question suivante
    drop: laisse tomber
  undo: annule, annuler, oublie/efface/supprime/ignore ça, oublie ce que je ai dit, je retire ça
  address: robot
  opener: ok, bon, alors, ah, oh, eh, hé, salut, bonjour, regarde, tiens, attends, donc, de accord, merci, merci beaucoup
  hesitation: euh, heu, hum, ben, bah, genre, rires, toux, applaudissements, inaudible, bruit
  hedge: peut être
  filler: >-
    s il te/vous plaît, stp, svp, maintenant, ne, n, ci, là, ici, là bas, très, assez, plutôt, un peu, presque, plus, moins,
    tout, toute, encore, trop, juste, pas seulement, déjà, je pense/crois que, peux/pourrais tu, pouvez vous,
    tu peux, dis/dites moi, me dire, sais tu, me, m, sorte/type/morceau/image/photo de, une sorte/image/photo de, posé,
    posée, situé, située, ce que on appelle, chéri, chérie
  verb: >-
    se, s, si, y, te, t, lui, eux, quelqu un, suis, es, sommes, êtes, ai, as, avons, ont, quand, pourquoi, rien, beaucoup,
    va, vais, vas, aller, viens, vient, fait, fais, faire, faut, veux, veut, peux, peut, sais, dit, dis, pense, crois, mets,
    range, bois, arrête, laisse, marche, revoir, stop, quitte, quitter, merci de, efface, oublie
  state: >-
    ouvert, ouverte, fermé, fermée, cassé, cassée, vide, plein, pleine, sale, propre, mouillé, mouillée, sec, chaud, chaude,
    froid, froide, lourd, lourde, nouveau, nouvelle, vieux, vieille, fragile
  opinion: >-
    bien, mal, bonne, mauvais, mieux, super, génial, parfait, nul, beau, belle, joli, jolie, bizarre, drôle, intéressant,
    ennuyeux, incroyable, ridicule, compliqué, simple, terrible, horrible, excellent, marrant, dingue, fou, utile, facile,
    difficile, important, normal, pareil, même, cher, vrai, sûr, grave, prêt, prête, fini, fatigué, content, possible,
    impossible, mien, mienne, tien, tienne, parti, vite, bravo, dommage, n importe quoi
  talk: >-
    aujourd hui, demain, hier, matin, soir, soirée, nuit, midi, jour, journée, semaine, mois, année, heure, heures,
    silence, minute, moment, temps, fois, tard, toujours, après, bientôt, lundi, mardi, mercredi, jeudi, vendredi,
    samedi, dimanche, anniversaire, vacances, déjeuner, dîner, pause, réunion, fête, travail, ami, gens, musique,
    histoire, blague, idée, problème, question, erreur, chance, mon/ton tour, vie, faim, bonsoir

endings:
  verb: ez, aient, erai, erons, ait
  filler: ement, mment

# What common words are about, so that "red mug" is a colour and a name, and "coffee mug" one name.
kinds:
  color: >-
    rouge, rouges, orange, jaune, jaunes, vert, verte, verts, vertes, bleu, bleue, bleus, bleues, violet, violette, mauve,
    pourpre, rose, roses, marron, brun, brune, noir, noire, noirs, noires, blanc, blanche, blancs, blanches, gris, grise,
    beige, turquoise, bordeaux, doré, dorée, argenté, argentée, rougeâtre, jaunâtre, verdâtre, bleuâtre
  shape: rond, ronde, carré, carrée, ovale, circulaire, triangulaire, rectangulaire, cylindrique, sphérique, conique, cubique
  size: moyen, moyenne, géant, géante, énorme, minuscule
  pattern: rayé, rayée, rayures, tacheté, tachetée, quadrillé, quadrillée, uni, unie

contexts:
  - {words: nom, is: kind object, after: un, before: <edge>}
  - {words: non, is: tag, after: <comma>, before: <question>}
  - {words: non, is: non, after: <content>, before: <content>}
  - {words: "pas vraiment, pas de le tout", is: not, after: <be>}
  - {words: tout, is: thing a, before: sauf}
  - {words: laisse, is: fetch leave, before: <determiner>}
  - {words: moins, is: non, before: <content>}
  - {words: touche, is: fetch, before: pas}
  - {words: à, is: filler, after: <not>, before: <determiner>}
  - {words: à, is: of, after: <word>, before: <word>}
  - {words: si, is: "yes", after: <stop>, before: <edge>}
  - {words: ce, is: pronoun it, before: <be> <was>}
  - {words: "ce, il, elle", is: pronoun it, after: <be>, before: <determiner> <of> <to> <relation>}
  - {words: "le, la, l", is: pronoun it, before: <call>}
  - {words: a, is: to to, before: <side>}
  - {words: ou, is: where, after: <stop> <opener>, before: <be>}
  - {words: aussi, is: filler, before: <content> <determiner>}
  - {words: <scene>, is: word, after: <of>}
  - {words: et, is: join and, after: <content>, before: <content>}
  - {words: "ou, ni", is: join or, after: <content>, before: <content>}
  - {words: <comma>, is: join and, after: <word> <size>, before: <word> <size>}

recogniser_noise: sous titres réalisés par, sous titrage, sous titres par, merci d avoir regardé, abonnez vous

slips:
  ceci: ""
  est: ""
  une: ""
  un: ""
  pas: pa
  que: ke
  quoi: koi, kwa
  couleur: ""
  forme: ""

inflections:
  - ['ees?$', e]
  - ['(?<=n)ches?$', c]
  - ['(?<=n)gues?$', g]
  - ['(?<=..)ue?s?$', u]
derivations:
  - ['(?<=..)gulaires?$', gle]
  - ['(?<=...)iques?$', e]
often_run_on: couleur, forme

wording:
  and: "{} et {}"
  or: "{} ou {}"
  not: "pas {}"
  named: "{name} {quality}"
  a: ["un {}", "une {}"]
  some: "des {}"
  some_of: ["de le {}", "de la {}"]
  measures: {pair: paire, other: lot, of: "{measure} de {thing}"}
  the: ["le {}", "la {}"]
  the_plural: "les {}"
  the_one: ["le {}", "la {}"]
  a_thing: "quelque chose de {}"
  the_one_at: ["celui qui est {}", "celle qui est {}"]
  this_one: celui-ci
  owned: "{words} de {owner}"
  yours: "{words} à toi"
  thing: objet
  counted: "{count} {thing}"
  nameless: "{} encore sans nom"
  numbers: un, deux, trois, quatre, cinq, six, sept, huit, neuf, dix
  feminine_names: '(tte|sse|lle|ion|ane|ée|ure|ise|^paire)$'
  feminine_forms: [[nc$, nche], [et$, ette], [ng$, ngue], ['(?<!e)(?<!marron)$', e]]
  masculine_forms: [[nche$, nc], [ette$, et], [ngue$, ng], ['(?<=rt|ir|eu|is|nd|.é)e$|(?<=brun)e$', '']]
  plurals: [['(au|jeu|chou|bijou)$', '\1x'], ['al$', aux], ['(?<![sxz])$', s]]
  complement: " (de |d'|d |du |des |à |en |pour ).*"
  tidy: [['\b(l)[ea] (?=[aeiouéèêœ]|h(?:ui|or|ex|al))', "\\1'"], ['\bde le\b', du], ['\bde les\b', des], ['\bde (?=[aeiouéèêœ]|hui)', "d'"], ["c'est (?=des )", 'ce sont ']]
  sides: {left: à gauche, right: à droite, front: devant, back: au fond, middle: au milieu, your_left: à ta gauche, your_right: à ta droite}
  relations:
    left: "à gauche de {}"
    right: "à droite de {}"
    front: "devant {}"
    behind: "derrière {}"
    on: "sur {}"

replies:
  learned: "Merci, j'ai appris : {words}."
  corrected: "Merci, j'ai corrigé : {words}."
  noted: "Merci, j'en prends note."
  known: "Cela concorde avec ce que je sais de {thing}."
  confirm: "Pour ne pas me tromper : dois-je apprendre « {words} » pour {thing} ?"
  dropped: "Entendu, je n'en ai rien appris."
  undone: "Entendu, j'ai retiré « {words} »."
  nothing_to_undo: "Je n'ai aucune leçon récente de toi à retirer."
  what_then: "Alors apprends-moi : comment l'appellerais-tu ?"
  yes: "Oui, je l'appellerais « {words} »."
  no: "Non, je ne l'appellerais pas « {words} »."
  unknown: "Je ne sais pas encore si c'est « {words} »."
  yes_there: "Oui, d'après ce que je vois."
  no_there: "Non, pas d'après ce que je vois."
  unknown_there: "Ce que je vois ne permet pas de le dire."
  untaught: "Personne ne m'a encore appris « {words} »."
  whose: "Personne ne m'a dit à qui sont ces objets."
  not_understood: "Je n'ai pas compris « {words} »."
  identified: "D'après ce que j'ai appris, c'est {thing}."
  defined: "D'accord, j'ai noté quelle sorte de mot est « {words} »."
  kind_yes: "Selon ce que j'ai appris, « {words} » est un mot de cette sorte."
  kind_no: "Selon ce que j'ai appris, « {words} » n'est pas un mot de cette sorte."
  kind_unknown: "Je ne sais pas encore quelle sorte de mot est « {words} »."
  by_general: "Je me fie à mes connaissances générales pour « {words} »."
  all_by_general: "Je me fie à mes connaissances générales."
  kind_yes_in_general: "Selon mes connaissances générales, « {words} » est un mot de cette sorte."
  kind_no_in_general: "Selon mes connaissances générales, « {words} » n'est pas un mot de cette sorte."
  by_teaching: "Je me fie à ce qu'on m'a appris."
  identified_in_general: "D'après mes connaissances générales, c'est {thing}."
  guessed: "Sans certitude, mes connaissances générales me font supposer que c'est {thing}. Ai-je raison ?"
  tell_me: "Me confirmes-tu que je dois dire « {words} » ?"
  still_looking: "Je suis encore en train de regarder les objets. Redemande-moi dans un instant."
  doubtful: "Je ne sais pas au juste comment l'appeler."
  another_side: "Peux-tu me le montrer d'un autre côté ?"
  uncover: "Une partie est cachée. Peux-tu le mettre bien en vue ?"
  unidentified: "Je n'ai pas encore de mot pour cela."
  found: "J'ai repéré {thing}."
  found_at: "J'ai repéré {thing}, {place}."
  there_is: "Oui, j'ai repéré {thing}, {place}."
  not_found: "Je ne vois rien qui corresponde : {words}."
  not_there: "Je ne vois rien de tel à cet endroit."
  empty_table: "D'ici, la table me paraît vide."
  left_alone: "Entendu, je n'y touche pas."
  counted: "D'ici, je compte {thing}."
  listed: "D'ici, j'aperçois {thing}."
  which_of: "Veux-tu dire {thing} ?"
  question: "Aide-moi à apprendre : est-ce que tu l'appellerais aussi « {word} » ?"
  which_one: "Je ne sais pas de quel objet tu parles. Lequel est-ce ? Décris-le, ou clique dessus et dis « celui-ci »."
  no_object: "Je ne vois pas l'objet dont tu parles."
  put_it_down: "Je ne distingue pas ce que ta main me montre. Pose-le, puis redis-le-moi."
  no_table: "Je ne vois aucune table devant moi."
  no_camera: "Je ne reçois aucune image de la caméra."
  learning_off: "Je n'apprends pas en ce moment."
  failed: "Désolé, je n'ai pas pu le faire."
  affirm: "c'est {word}"
  deny: "ce n'est pas {word}"
