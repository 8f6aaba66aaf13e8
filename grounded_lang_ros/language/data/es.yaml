# Spanish. docs/languages.md explains each section. No list may hold a word for something that can be seen.
stemmer: spanish
head: first

function_words:
  article: >-
    un, una, unos, unas, uno, el, la, los, las, lo, su, sus, mi, mis, tu, tus, otro, otra, otros, otras, algún, alguna,
    algunos, algunas, nuestro, nuestra, cada
  this: >-
    esto, eso, aquello, este, esta, ese, esa, estos, estas, esos, esas, aquel, aquella, éste, ésta, ése, ésa, aquí, acá,
    ahí, allí
  be: es, es tan, son, está, están, sea
  seem: >-
    parece, parecen, pareciera, parecer, ser, tiene, tienen, posee, luce, se ve, se ven, se observa, se observan,
    se nota, se aprecia, se trata, tratarse, se llama, se llaman, se parece, se asemeja, puede ser, podría ser,
    debe ser, hecho de, hecha de, se encuentra, muestra, cuenta con, presenta, me parece, al parecer
  looks: parece, parecen, se parece, se ve, me parece, se asemeja
  see: veo, vemos, observo, observamos, hay, tenemos, puedo ver, se puede ver, se puede observar
  not: >-
    no, no tan, ni, nunca, tampoco, sin, en vez de, en lugar de, excepto, lejos de ser, todo menos,
    cualquier cosa menos
  doubt: >-
    no creo que, no creo q, no pienso que, no me parece que, no parece que, no diría que, dudo que, no es verdad que,
    no es cierto que
  might_be: esté, estén, sean, tenga
  no: no, nop, incorrecto, falso, negativo, para nada, qué va
  yes: sí, correcto, exacto, exactamente, efectivamente, afirmativo, así es, por supuesto, desde luego, claro que sí
  sorry: perdón, perdona, lo siento, quise decir, quería decir, quiero decir, me equivoqué, en realidad, mejor dicho
  thanks: gracias, muchas gracias
  opener: >-
    ok, vale, bueno, pues, oye, mira, hola, ah, oh, eh, y, pero, ahora, entonces, por favor, a ver, creo que, yo,
    me parece que, diría que, también, quizá, quizás, recuerda que
  hedge: >-
    muy, bastante, algo, poco, casi, más, menos, mas, también, solo, sólo, todo, toda, del todo, totalmente,
    completamente, ligeramente, realmente, probablemente, posiblemente, quizá, quizás, tal vez, aún, todavía, ya, como,
    similar a, parecido a, parecida a, no solo, no sólo, sin duda, sin embargo, en realidad, más bien, además
  of: de, del
  and: y, e, pero, sino, aunque
  or: o, u, ni
  link: con, en, a, al, para, por, desde, hacia, hasta
  beside: >-
    sobre un, sobre una, sobre el, sobre la, sobre su, sobre los, sobre las, sobre uno, sobre fondo, encima de,
    encima del, junto a, junto al, al lado de, al lado del, cerca de, cerca del, detrás de, detrás del, delante de,
    delante del, debajo de, debajo del, frente a, frente al, contra, entre, a la izquierda, a la derecha
  relative: que, cual, cuyo, cuya
  what: qué, cuál, cuáles, cómo
  where: dónde, adónde
  fetch: >-
    busca, busque, buscar, búscame, busco, encuentra, encuentre, encontrar, encuéntrame, localiza, muéstrame, enséñame,
    mostrarme, señala, señalar, dame, darme, tráeme, trae, traer, traerme, pásame, coge, agarra, estoy buscando
  request: >-
    puedes, podrías, puede, dime, dígame, decirme, sabes, crees que, dirías que, quiero, necesito, me pregunto, ves
  person: me, te, nos, le, les, tú, usted, ustedes, él, ella, ellos, ellas, nosotros, conmigo, contigo, alguien, nadie
  grammar: >-
    se, si, soy, eres, somos, estoy, estás, estamos, era, fue, estaba, será, sería, he, has, ha, han, hemos, había,
    cuándo, cuánto, cuánta, cuántos, quién, porque, mientras, así, nada, mucho, mucha, muchos, muchas, todos, todas,
    tal, acaso

frame_words:
  color: color, colores, tono, tonos, tonalidad, coloración, en color
  shape: forma, formas, en forma
  generic: objeto, objetos, objecto, cosa, cosas
  framing: tipo de, especie de, clase de, trozo de, pedazo de, imagen de, foto de, fotografía de, tamaño, aspecto

cue_words:
  address: robot
  place: fondo, mesa, superficie, suelo, piso, escritorio, mostrador, pared
  scenery: cielo, sol, luna, mar, océano, mundo, habitación, techo, pared, suelo
  depiction: imagen, foto, fotografía
  state: >-
    abierto, abierta, cerrado, cerrada, roto, rota, apagado, apagada, encendido, encendida, averiado, averiada, vacío,
    vacía, lleno, llena, sucio, sucia, libre, baja, caído
  weak: >-
    bien, mal, buen, buena, buenos, buenas, malo, mala, mejor, peor, genial, perfecto, perfecta, estupendo, excelente,
    increíble, fantástico, terrible, horrible, bonito, bonita, lindo, linda, raro, rara, extraño, extraña, gracioso,
    divertido, interesante, aburrido, ridículo, absurdo, justo, injusto, obvio, lógico, complicado, sencillo, probable,
    maravilloso, fenomenal, impresionante, fatal, peligroso, útil, inútil, fácil, difícil, importante, normal, igual,
    mismo, misma, nuevo, nueva, frío, fría, caliente, caro, barato, rico, rica, delicioso, cierto, dos, tres, cuatro,
    cinco, seis, siete, ocho, nueve, diez, once, doce, veinte, treinta
  talk: >-
    adiós, chao, chau, bienvenido, bienvenida, felicidades, disculpa, disculpe, permiso, salud, vaya, uf, ay, jaja,
    dios, ojalá, venga, verdad, acuerdo, seguro, señor, señora, chicos, hoy, mañana, ayer, anoche, tarde, tardes, noche,
    noches, día, días, semana, mes, año, años, hora, horas, minuto, minutos, segundo, momento, rato, tiempo, vez, veces,
    luego, pronto, después, antes, siempre, temprano, lunes, martes, miércoles, jueves, viernes, sábado, domingo,
    cumpleaños, vacaciones, almuerzo, cena, desayuno, descanso, reunión, cita, examen, fiesta, viaje, tráfico, clima,
    lluvia, llueve, calor, afuera, fuera, oficina, trabajo, jefe, amigo, amiga, madre, padre, hermano, hermana, hijo,
    hija, gente, correo, internet, wifi, contraseña, noticias, música, película, historia, broma, idea, problema,
    problemas, pregunta, respuesta, plan, error, culpa, razón, turno, suerte, pena, lástima, locura, desastre, prueba,
    proyecto, informe, vida, precio, ruido, prisa, hambre, sed, sueño, miedo, ganas, sentido, ayuda, cuidado, listo,
    lista, ocupado, ocupada, cansado, cansada, enfermo, feliz, triste, posible, imposible, necesario, urgente,
    suficiente, demasiado, lento, rápido, serio, mío, mía, tuyo, tuya, voy, vas, va, vamos, ir, ven, vengo, viene,
    vienes, vuelvo, tengo, tienes, puedo, quieres, quiere, hago, haces, hace, hacer, haz, digo, dices, dijo, sé, sabe,
    creo, pienso, entiendo, gusta, encanta, importa, pasa, pasó, espera, espero, deja, déjame, pon, siéntate, cállate,
    comer, cenar, almorzar, dormir, salir, habla, hablar, trabajar, llamar, funciona, depende, suena, huele, duele,
    queda, falta, llego, llega, empieza, termina, salgo, da, doy, sigue, sirve, cuesta, hecho, dicho, visto, encantado,
    encantada, gusto, placer, provecho, saludo, saludos, abrazo, manera, modo, basta, por fin, fin de semana, iba,
    sabía, toma, cuídate, avísame, anda, ánimo, adelante, tranquilo, tranquila, enhorabuena, mentira, tontería, lío,
    milagro, vergüenza, sorpresa, duda, caso, asunto, supongo, siento, recuerdo, acabo, debo, debes, estuvo, hizo, hice,
    fui, vi, viste, dije, oí, escucha, perdone, salte, deshacer, deshaz, deshazlo, rehacer, cancelar,
    cancela, cancélalo, anular, anula, abortar, parar, párate, detener, detente, pausa, continuar, continúa, reiniciar,
    reinicia, apagar, apaga, apágate, cerrar, cierra, terminar, borrar, borra, bórralo, eliminar, elimina, olvidar,
    olvida, olvídalo, ignora, omitir, saltar, siguiente, repite, repetir, guardar, ayúdame, atrás

slips:
  esto: ""
  eso: ""
  es: ez
  un: ""
  una: ""
  no: ""
  que: q, k, ke, qe
  donde: dnd
  color: ""
  forma: ""

endings:
  verb: >-
    amos, emos, ando, iendo, aron, ieron, iste, aré, eré, iré, ará, erá, irá, ó, arse, erse, irse, arlo, erlo, irlo,
    arme, erme, irme, arte, irte, rías
  weak: mente, ísimo, ísima

patterns:
  noun: (<thing> | <frame> | <weak>)
  subject:
    - <this> (<noun> | <of> | <this>){0,4}
    - (el | la | los | las | su) <noun>{1,3} (<of> (<article> | <this>)? <noun>{0,2})?
    - lo que (?= <see> | <seem>)
    - en (la | esta) <depiction>
  copula: (<be> | <seem> | <see>) (<be> | <seem> | <see> | <hedge> | a | al)*
  predicate:
    - (?! <weak>* <word> (que | <person>) | <weak> <word> | (la | esta) <depiction> <end> |
      (la | las) (una | <weak>) (<end> | <and> | <link>))
      (<pad> | <comma> | <and> | (?<= <frame>) (con | en | que? (<be> | <seem>)))* <name>
  news: <article> <noun>{1,3} no? <be> <hedge>? <state>
  bare_part: (<thing> | <pad> | <link> | <beside> | <and> | <or> | <comma> | sin)
  bare:
    - (?! <thing> (<link>? <article> | al) | (mi | mis | tu | tus | lo) | <of> (?! <frame>) | <article>? <word>+ a
      <article>) (<pad> | <comma> | (?<= <frame>) (con | en))* <thing> <bare_part>* (<end> | <relative> | no <thing>
      | <seem> | (?<= <thing>) <be> <pad>* <name>)
  statement:
    - (<beside> <pad>* <noun>{1,3} <comma>?)? <subject>? <hedge>? (?! hay (?! un | una)) <copula> <predicate>
    - (un | una | <frame>) (<pad> | con | en | que (<be> | <seem>))* <name> (?! (<bare_part> | <word>)* (<person>
      | <grammar> | <verb>))
    - (?<= <opener>) <this> (?= <word>{2}) <name> <end>
    - <bare>
  description: (?! <news>) <statement>
  # True of a kind or of the surroundings, whatever is on the table.
  general:
    - ((todos | todas)? (los | las) | un | una | todo | toda | cada) (?! <depiction>) <thing>{1,2} no?
      (es | son) <hedge>? (<of> <color>)? (<word>{1,2} | <article> <word>) (<end> | <comma> | pero | (y | o) <word>)
    - (el | la) <scenery> no? (<be> | <seem>)
  denial:
    - (?! <news>) <subject>? <hedge>? (no | tampoco | ni) (?! <see>) (<copula> (ni | nada | <no>)?
      | (?= <article> | <of>)) <predicate>
    - <subject>? <be> (?! no) <not> <predicate>
    - ni <predicate> <comma>? ni
    - <doubt> <doubted> <predicate>
  doubted: <subject>? (<copula> | <might_be>)
  # Only a pause, or a word between them, parts "no" from its verb: "no, es rojo", "no eso es rojo", but "no es rojo".
  rebuttal:
    - no (?= <mark> | <this> (?<! <be>) | <this> <noun>{0,2} <be> | <no> | <opener> | <sorry>)
    - (?! no) <no>
    - (<this> <be> | <be>) (mal | incorrecto | falso)
    - te equivocas
    - <sorry>
  asking: <lead> (<person>? <request> <lead>){0,3}

  is_yes:
    - <lead> ((<yes> | claro | cierto | eso es | <this>? es (verdad | cierto | correcto)) <lead>){1,4} (lo? es)? <tail>
    - <lead> que sí <tail>
  is_no:
    - <lead> (claro? que)? (<no> <lead>){1,4} (lo? es (verdad | cierto | correcto)? | creo)? <tail>
    - <lead> (<no> <lead>)? <this> no (lo? es)? <tail>
  is_identify:
    - <asking> <of>? <what> (<frame> | <and> | <of> | <thing> (?= <be>)){0,4} (<be> | <seem> | ves | <request>)
      (<article> | <frame> | <of> | <this> | <be>)* <tail>
    - <asking> <of>? <what> (<color> | <shape>) (<be> | tiene) (<article> | <this>) <name> <tail>
    - <asking> (<this> <frame>? <of>? <what> <frame>? (<be> | tiene) | (describe | identifica) <this> <frame>?) <tail>
  is_find:
    - <asking> <fetch> (<where> <be>?)? (<pad> | <this> | que | no | <be>)* <name>
    - <asking> <where> (<be> | <seem> | hay) (<pad> | <this> | que | no | <be>)* <name>
    - <asking> (cuál | cuáles | <what> <frame>) (<noun> | <of> | <this>){0,3} no? <be> <predicate> <tail>
    - <lead> (ves | hay (?= algo | algún | alguna)) <pad>* <name>
    - <lead> (quiero | necesito) (el | la) <name> <tail>
  # Spanish often asks by tone alone, which text without punctuation does not show.
  is_ask:
    - <lead> no? <be> (<this> | acaso) (<noun>{1,2} (?= <article> | <of>))? <predicate>
    - <lead> no? <be> <predicate> <this> <frame>? <tail>
    - <lead> (<person>? <request> <lead>){1,3} si? <subject>? no? <copula> <predicate>
    - <lead> (acaso <subject>? <copula> | <subject>? será | verdad que <subject>? <copula>) <predicate>
    - <lead> <subject>? <be> <predicate> <comma>? (o? no | cierto) $
    - <lead> <subject>? no? <be> <pad>* <thing>+ <comma>? (verdad | cierto | correcto) $
    - <lead> <this>? <be> <pad>* <thing> o <be>? <pad>* <thing> $
  is_small_talk:
    - (?! .* <thing> | <lead> <this>? no? <be>) .* (<talk> | <person> | <thanks> | <opener> | <number>)
    - <lead> (vamos | quieres | cuándo | cuánto | quién | por qué)

  or_phrase: <comma>? <or> <be>? <article> (<article> | <hedge> | <frame> | <of>)*
  setting: (<article> | <hedge> | <of> | <this>){0,3}
  qualities: <word>{0,3} (<of> (<frame> | <article>)? <word>{1,2}){0,2}
  aside:
    - ^ <lead> [<address>] (?= <mark> | <this> | <what> | <where> | <fetch> | <request>)
    - <comma> [<address>] <end>
    - te equivocas
    # What the object is compared with, or only looks like.
    - (mismo | misma | igual) (<frame> | <of> <word>)? (que | <of> | a | al) <setting> <qualities>
    - (más | menos) <word> [que <setting> <qualities>]
    - <be> (del | el) <color> <of> [<article> <qualities>]
    - <looks> [(<pad> | <word> | a | al){1,6}] <comma>? (pero | aunque) <hedge>? <this>? no? lo? <be>
    - ^ <asking> [describe | identifica]
    - <word> <comma>? [verdad | cierto] <stop>? $
    - en (la | esta) <depiction>
    - <beside> <setting> <qualities>
    - (en | con | de) <setting> <place> <qualities>
    - con <setting> <word> [(<of> <color>)? <word>{1,2}]
    - (?<= <word>) en <article> <word>{1,3}
    - <word> [como <article> <word>{1,3}]
    - (el fondo | (?<= <mark> | <and>) (el | la) <place>) <be> (<word> | <pad>){1,5}
    - fondo <qualities>
  quality:
    - (<be> | <seem> | <color> | <generic>) <hedge>{0,2} [<word>{1,3} ((<and> | <or> | <comma>) <word>{1,3}){0,4}]
  denied: (<article> | <hedge> | <be> | <seem> | <of> | <frame>){0,6} <word>{1,4}
  negation:
    - ^ <lead> no <be> <this> []
    - ^ <lead> no (?= <this> <noun>{0,2} <be>) []
    - (<not> (<be> (nada | <no> (?! <mark>)))? | <doubt> <doubted>)
      [<denied> ((<comma> <word>){0,4} <comma>? <or> <denied>){0,6}]

inflections:
  # The stemmer misses the plural of a short word (uvas), and the z of lápices.
  - ['(?<=[aeiou])ces$', z]
  - ['(?<=...)ares$', ar]
  - ['(?<=..[aeo])s$', '']
  # It also cuts too much: morado is no mora, and cilíndrico no cilindro. A final k shields an ending from it.
  - ['(^...ad|(?<=...)ic)[oa]$|(?<=..)(ular)$', '\1\2k']
derivations:
  - ['(?<=..)ular(es)?$', ulo]
  - ['^a(.{6,})ad[oa]s?$', '\1a']
  - ['(?<=...)ic[oa]s?$', o]
same_sound:
  - ['g(?=[ei])', j]
  - ['c(?=[ei])|z', s]
  - [v, b]
  - ['(?<!c)h', '']
  - [ll, y]
often_run_on: color, forma

conjunctions:
  and: "{} y {}"
  or: "{} o {}"
  not: "no {}"

replies:
  learned: "Gracias, he aprendido «{words}»."
  corrected: "Gracias, lo he corregido: «{words}»."
  yes: "Sí, yo lo llamaría «{words}»."
  no: "No, yo no lo llamaría «{words}»."
  unsure: "Todavía no sé decir si es «{words}»."
  untaught: "Nadie me ha enseñado «{words}» todavía."
  identified: "Así he aprendido a llamarlo: {words}."
  unidentified: "Todavía no tengo palabras para eso."
  found: "Ya he localizado «{words}»: {count} a la vista."
  not_found: "No veo nada que yo llamaría «{words}»."
  question: "Ayúdame a aprender: ¿a esto también lo llamarías «{word}»?"
  noted: "Gracias, he tomado nota."
  which_one: "No sé a qué objeto te refieres. Haz clic en él o vuelve a colocarlo."
  no_object: "No veo el objeto al que te refieres."
  no_table: "No veo ninguna mesa delante de mí."
  no_camera: "No me llegan imágenes de la cámara."
  learning_off: "En este momento no estoy aprendiendo."
  failed: "Lo siento, no he podido hacerlo."
  affirm: "esto es {word}"
  deny: "esto no es {word}"
