# French. docs/languages.md explains each section. No list may hold a word for something that can be seen.
stemmer: french
head: first

function_words:
  article: un, une, des, le, la, les, l, du, sa, son, ses, mon, ma, mes, ta, tes, notre, votre, leur, autre
  this: c, ce, ça, ceci, cela, cet, cette, ces, celui, celle, ci, là, ici, il, elle, ils, elles
  be: est, sont, soit
  seem: semble, ressemble à, s appelle, s agit, a l air, être, on dirait, a
  looks: semble, ressemble à, a l air, on dirait
  see: voici, voilà, tu vois, je vois, on voit, il y a
  ne: ne, n
  not: pas, ni, jamais, sans, sauf, au lieu de, non, loin d être
  doubt: je ne pense pas, je pense pas, je ne crois pas, je crois pas, je ne trouve pas, je ne dirais pas, je doute
  no: non, faux, incorrect, pas du tout
  yes: oui, ouais, exact, exactement, correct, bien sûr, tout à fait, en effet, absolument
  sorry: pardon, désolé, désolée, en fait, je voulais dire, je veux dire
  thanks: merci, merci beaucoup
  opener: >-
    ok, bon, alors, et, mais, euh, ah, oh, eh, salut, bonjour, regarde, maintenant, s il te plaît, s il vous plaît,
    je pense que, je crois que, d accord
  hedge: >-
    très, assez, plutôt, peu, presque, plus, moins, aussi, tout, toute, vraiment, encore, trop, comme, peut être,
    probablement, complètement, légèrement, juste, en fait, pas seulement
  of: de, d
  and: et, mais
  or: ou, ni
  link: avec, en, à, au, aux, pour, par, dans
  beside: sur, sous, devant, derrière, contre, entre, à côté, près, au dessus, à gauche, à droite, posé sur, posée sur
  relative: qui, que, qu, dont
  what: quel, quelle, quels, quelles, quoi, comment, qu est ce que, qu est ce qu, qu est ce
  which: lequel, laquelle
  where: où
  whether: est ce que, est ce qu, est ce, est il, est elle, sont ils, s agit il
  tag: n est ce pas, hein, pas vrai
  fetch: >-
    trouve, trouvez, trouver, cherche, cherchez, chercher, je cherche, montre moi, montrez moi, me montrer, donne moi,
    donnez moi, apporte, apporte moi, passe moi, prends, attrape, vois tu, y a t il, je voudrais,
    il me faut
  request: peux tu, pouvez vous, tu peux, dis moi, dites moi, me dire, sais tu
  person: je, j, tu, on, nous, vous, me, m, te, moi, toi, lui, eux, quelqu un
  grammar: >-
    se, s, si, y, suis, es, sommes, êtes, était, sera, ai, as, avons, avez, ont, quand, pourquoi, combien, parce, rien,
    beaucoup, se trouve, déjà, tous

frame_words:
  color: couleur, couleurs, teinte, coloré, colorée
  shape: forme, formes, en forme
  generic: objet, objets, chose, quelque chose, truc
  framing: sorte de, type de, morceau de, image de, image d, photo de, photo d

cue_words:
  address: robot
  place: fond, table, surface, sol, bureau, mur
  scenery: ciel, soleil, lune, mer, océan, plafond, mur, sol
  state: ouvert, ouverte, fermé, fermée, cassé, cassée, éteint, éteinte, allumé, allumée, vide, plein, pleine, libre
  weak: >-
    bien, mal, bonne, mauvais, mieux, super, génial, parfait, nul, beau, joli, jolie, bizarre, drôle, intéressant,
    incroyable, ridicule, juste, évident, compliqué, simple, pénible, terrible, horrible, formidable, excellent,
    marrant, dingue, fou, utile, facile, difficile, important, normal, pareil, nouveau, chaud, froid, cher, vrai, deux,
    trois, quatre, cinq, six, sept, huit, neuf, dix
  talk: >-
    revoir, bonsoir, bienvenue, bravo, bientôt, attention, dommage, sûr, grave, aujourd hui, demain, hier, matin, soir,
    soirée, nuit, midi, jour, journée, semaine, week end, mois, année, heure, heures, minute, minutes, seconde, moment,
    temps, fois, tard, tôt, retard, toujours, après, avant, lundi, mardi, mercredi, jeudi, vendredi, samedi, dimanche,
    anniversaire, vacances, déjeuner, dîner, appétit, pause, réunion, fête, voyage, pluie, pleut, dehors, travail,
    boulot, patron, ami, amie, gens, monde, internet, wifi, musique, histoire, blague, idée, problème, question,
    questions, parle, tiens, erreur, faute, raison, chance, souci, projet, vie, prix, bruit, faim, soif, peur, envie,
    besoin, panne, prêt, prête, fini, fatigué, occupé, malade, content, possible, impossible, urgent, vite, va, vais,
    vas, aller, viens, vient, fait, fais, faire, faut, veux, veut, peux, peut, sais, dit, pense, crois, attends, arrête,
    laisse, manger, dépend, suffit, enchanté, enchantée, plaisir, parti, partie, tant, joué, marche, compris, entendu,
    vu, courage, santé, félicitations, quitter, quitte, sortir, annuler, annule, défaire, refaire, arrêter, stop,
    aide, fermer, éteins, reprendre, continuer, recommencer, recommence, redémarrer, effacer, efface, supprimer,
    supprime, oublier, oublie, ignorer, passer, suivant, répète, retour, enregistrer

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

endings:
  verb: ez, aient, erai, erons

patterns:
  noun: (<thing> | <frame> | <weak>)
  subject:
    - <this> (<noun> | <this> | <comma>){0,4}
    - (le | la | les | l | sa) <noun>{1,3} (<of> (<article> | <this>)? <noun>{0,2})?
  copula: (?! a <thing>) (<be> | <seem>) (<be> | <seem> | <hedge>)*
  predicate: (?! <weak>* <word> (que | <person>)) (<pad> | <comma> | (?<= <frame>) en)* <name>
  news: <article> <noun>{1,3} <ne>? <be> (pas | <hedge>)? <state>
  bare_part: (<thing> | <pad> | <link> | <beside> | <and> | <or> | <comma> | sans)
  description:
    - (?! <news>) (<subject> <copula> | <see> | <seem> (?<! <link>)) <predicate>
    - (?! <thing> (<link>? <article> | <seem>) | (mon | ma | mes | ta | tes)) <pad>* <thing> <bare_part>* (<end>
      | <relative>)
  # True of a kind or of the surroundings, whatever is on the table.
  general:
    - ((tous | toutes)? les | un | une | chaque) <thing>{1,2} <ne>? <be>
    - (le | la | l) <scenery> <ne>? (<be> | <seem>)
  denial:
    - (?! <news>) (<subject> <ne>? <copula>)? (pas | ni) <predicate>
    - <subject> <copula> (?! non | sans) <not> <predicate>
    - <doubt> <doubted> <predicate>
  doubted: <relative> <subject> <copula>
  rebuttal: <no> | <sorry> | <this> <be> faux
  asking: <lead> (<request> <lead>){0,3}

  is_yes: <lead> ((<yes> | si | c est (ça | vrai | exact | correct)) <lead>){1,4} <tail>
  is_no: <lead> ((<no> | c est faux | <this> <ne>? est (pas ça | <tag>) | pas vraiment | <doubt>) <lead>){1,4} <tail>
  is_identify:
    - <asking> (<this> <be>)? <of>? <what> (<frame> | <this> | <be> | <seem> | <whether> | <article> | <of> | que
      | <see>)* <tail>
    - <asking> <of>? <what> (<color> | <shape>) <be> (<article> | <this>) <name> <tail>
    - <asking> (décris | identifie) <this> <frame>? <tail>
  is_find:
    - <asking> (<fetch> | <where> (<be> | <grammar>)) (<pad> | <this> | qui | <ne> | <be> | pas)* <name>
    - <lead> je veux (le | la | l) <name> <tail>
    - <asking> (<which> | <what> <frame>) <ne>? <be> pas? <predicate>
  is_ask:
    - <asking> <subject>? <whether> (<subject> <ne>? <copula>)? pas? <predicate>
    - <lead> (<request> <lead>){1,3} (si | s) <subject> <copula> <predicate>
    - <lead> <subject> <ne>? <copula> pas? <predicate> <comma>? (<tag> | non) $
  is_small_talk: (?! .* <thing> | <lead> <this> <ne>? <be>) .* (<talk> | <person> | <thanks> | <opener> | <number>)

  or_phrase: <comma>? <or> <article> (<article> | <hedge> | <frame> | <of>)*
  setting: (<article> | <hedge> | <of> | <this>){0,3}
  qualities: <word>{0,3} (<of> (<frame> | <article>)? <word>{1,2}){0,2}
  aside:
    - ^ <lead> [<address>] (?= <mark> | <this> | <what> | <where> | <whether> | <fetch> | <request>)
    - ^ <asking> [décris | identifie]
    - je [veux]
    - <beside> <setting> <qualities>
    # What the object is compared with, or only looks like.
    - (même | pareil) (<frame> | <word>)? <relative> <setting> <qualities>
    - (plus | moins | aussi) <word> [(que | qu) <setting> <qualities>]
    - <be> <of>? la <color> <of> [<article> <qualities>]
    - <looks> [(<pad> | <word>){1,6}] <comma>? mais <hedge>? <this> <ne>? (en | l)? <be>
    # "Pas rouge bleu" or "pas bleu clair": either way, nothing is known of the second word.
    - ^ (<opener> | <no> | <mark>)* pas <word> [<thing>] <end>
    - (dans | avec) <setting> <place> <qualities>
    - avec <setting> <word> [<word>{1,2}]
    - (?<= <word>) dans <article> <word>{1,3}
    - <word> [comme <article> <word>{1,3}]
    - (le fond | (?<= <mark> | <and>) (le | la) <place>) <be> (<word> | <pad>){1,5}
  quality:
    - (<be> | <color> | <generic>) (<hedge> | pas){0,2} [<word>{1,3} ((<and> | <or> | <comma>) <word>{1,3}){0,4}]
  denied: (<article> | <hedge> | <seem> | <of> | <frame>){0,6} <word>{1,4}
  negation:
    - ^ <lead> (non <mark>?){1,4} []
    - (<not> | <doubt> <doubted>) [<denied> ((<comma> <word>){0,4} <comma>? <or> <denied>){0,6}]

inflections:
  - ['ees?$', e]
  - ['(?<=n)ches?$', c]
  - ['(?<=n)gues?$', g]
  - ['(?<=..)ue?s?$', u]
derivations:
  - ['(?<=..)gulaires?$', gle]
  - ['(?<=...)iques?$', e]
often_run_on: couleur, forme

conjunctions:
  and: "{} et {}"
  or: "{} ou {}"
  not: "pas {}"

replies:
  learned: "Merci, j'ai appris : {words}."
  corrected: "Merci, j'ai corrigé : {words}."
  yes: "Oui, je l'appellerais « {words} »."
  no: "Non, je ne l'appellerais pas « {words} »."
  unsure: "Je ne sais pas encore si c'est « {words} »."
  untaught: "Personne ne m'a encore appris « {words} »."
  identified: "Voici comment j'ai appris à l'appeler : {words}."
  unidentified: "Je n'ai pas encore de mot pour cela."
  found: "J'ai trouvé : {words} ({count} en vue)."
  not_found: "Je ne vois rien qui corresponde : {words}."
  question: "Aide-moi à apprendre : est-ce que tu l'appellerais aussi « {word} » ?"
  noted: "Merci, j'en prends note."
  which_one: "Je ne sais pas de quel objet tu parles. Clique dessus ou repose-le."
  no_object: "Je ne vois pas l'objet dont tu parles."
  no_table: "Je ne vois aucune table devant moi."
  no_camera: "Je ne reçois aucune image de la caméra."
  learning_off: "Je n'apprends pas en ce moment."
  failed: "Désolé, je n'ai pas pu le faire."
  affirm: "c'est {word}"
  deny: "ce n'est pas {word}"
