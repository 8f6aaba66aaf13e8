# Spanish. docs/languages.md explains each section and word class. No class may hold a colour, a shape or a thing.
stemmer: spanish
letters: '[áíóúñ]|é$'
head: first
verb: first
owner: after
plural: '^(los|las|unos|unas|estos|estas|esos|esas|mis|tus)\b'
feminine: '^(la|las|una|unas|esta|esa|aquella|otra)$'
masculine: '^(el|los|un|unos|este|ese|aquel|otro)$'

contractions: {del: de el, al: a el}

words:
  determiner:
    a: un, una, unos, unas, algún, alguna, algunos, algunas, cualquier
    the: el, la, los, las, lo, su, sus
    this: este, esta, estos, estas
    that: ese, esa, esos, esas, aquel, aquella
    my: mi, mis, nuestro, nuestra
    your: tu, tus
    all: todos, todas, todos los, todas las, cada, ambos, ambas
  pronoun:
    this: esto, éste, ésta, lo que tengo/ves/vemos aquí, lo que ves, lo que tengo en la mano
    that: eso, aquello, ése, ésa
    me: yo, mí, nosotros
    you: tú, ti, usted
  one: uno
  thing: {"": "objeto, objetos, objecto, cosa, cosas", a: algo}
  kind:
    color: color, colores, tono, tonos, tonalidad, coloración, en color
    shape: forma, formas, en forma
    pattern: patrón, diseño
  other: otro, otra, otros, otras
  number: {"2": dos, "3": tres, "4": cuatro, "5": cinco, "6": seis, "7": siete, "8": ocho, "9": nueve, "10": diez}
  ordinal:
    "1": primer, primero, primera
    "2": segundo, segunda
    "3": tercer, tercero, tercera
    "4": cuarto, cuarta
    "5": quinto, quinta
    "-1": último, última
  size:
    big: grande, grandes, gran, enorme
    small: pequeño, pequeña, pequeños, pequeñas, chico, chica
    tall: alto, alta
    short: bajo, baja
  rank:
    near: más cerca/cercano/cercana/próximo/próxima, cercano, cercana
    far: más lejos/lejano/lejana/alejado/alejada, lejano, lejana
    left: más a la izquierda
    right: más a la derecha
    big: más grande/largo/larga, mayor
    small: más pequeño/pequeña/chico/chica, menor
    tall: más alto/alta
    short: más bajo/baja
    alone: aislado, aislada, apartado, apartada, sola
  side:
    left: izquierda, izquierdo, lado izquierdo, mano izquierda
    right: derecha, derecho, lado derecho, mano derecha
    front: delante, adelante, enfrente, frente
    back: detrás, atrás, el fondo
    top: arriba
    bottom: abajo
    middle: centro, en medio, el medio
  scene:
    "": >-
      fondo, mesa, superficie, escritorio, imagen, foto, fotografía, grupo, fila, montón
    elsewhere: suelo, piso, pared, cielo, sol, luna, mar, mundo, habitación, techo
  of: de, hecho/hecha de
  to: {to: "a, hacia", from: "desde, empezando por"}
  at: {on: "sobre, encima de", in: "en, dentro de"}
  relation:
    near: cerca de
    beside: junto a, a el lado de, pegado/pegada a, tocando, contra
    far: lejos de
    front: delante/enfrente de, frente a
    behind: detrás/atrás de, tras
    above: arriba de
    under: debajo/abajo de
    big: más grande/largo/larga que, mayor que
    small: más pequeño/pequeña/chico/chica que, menor que
    tall: más alto/alta que
    short: más bajo/baja que
  viewpoint:
    me: desde mi lado/perspectiva, desde mi punto de vista
    you: desde tu/su lado/perspectiva, desde tu/su punto de vista
  between: entre, en medio de
  with: con
  like: como, similar/semejante a, parecido/parecida a
  for: >-
    formado/formada por, para, por, sin, hasta, igual que/a, de el mismo color que, de la misma forma que,
    usado/usada para/en
  non: menos
  relative: que, cual, cuyo, cuya
  be:
    "": >-
      es, son, está, están, sea, sean, esté, ser, se trata de, debe ser, aquí tenemos/tienes,
      se ve/ven/observa/observan/nota/aprecia/encuentra, luce, queda
    unsure: puede/podría ser
    named: se conoce como, le decimos/dicen, su nombre es, se llama/llaman, se le llama/dice
    seems: parece, parecen, pareciera, se parece/asemeja a, me parece
  call: >-
    llamo, llamamos, llaman, llames, llamarlo, llamarla, llamarías, llámalo, llámala, llamémoslo, llamémosla,
    vamos a llamarlo/llamarla
  has: tiene, tienen, posee, presenta, cuenta con
  not: >-
    ni, nunca, tampoco, en vez/lugar de, excepto, salvo, lejos de ser, deja de, no creo/pienso/diría que,
    yo no creo/pienso que, no me parece que, no parece que, dudo que, no hace falta que, no es verdad/cierto que
  was: era, eran, fue, estaba, fuera, sería, será, había, pensaba, pensé, creía, creí, ojalá, antes
  and: {and: "y, e, luego, porque, mientras", but: "solo/sólo que, pero, sino, aunque, sin embargo", or: "o, u"}
  also: también
  fetch: >-
    busca, busque, buscar, búscame, busco, encuentra, encuentre, encontrar, encuéntrame, localiza, muéstrame, enséñame,
    mostrarme, señala, señalar, dame, deme, darme, das, tráeme, tráigame, trae, traes, traigas, traer, traerme, pásame,
    pasas, pasar, pasarme, alcanzar, alcanzas, dar, toques, agarres, des, alcánzame, acércame, coge, cojas, coger,
    agarra, agarrar, toma, recoge, levanta, estoy buscando, quiero, necesito, tráemelo, tráemela, dámelo, dámela
  where: dónde, adónde
  what: qué, cómo, reconoces, te acuerdas de, recuerdas, describe, identifica
  which: cuál, cuáles
  count: cuántos, cuántas
  exists: {"": "hay, tenemos", asked: "hay algo/algún/alguna"}
  see: veo, vemos, ves, observo, observamos, ver, observar, muestra
  ask: >-
    dime/dígame/decirme/sabes si, me pregunto si, crees/dirías que, acaso, verdad que, estás seguro/segura de que,
    seguro que
  tag: verdad, cierto, o no
  yes: sí, correcto, exacto, exactamente, efectivamente, afirmativo, así es, por supuesto, desde luego, claro/creo que sí
  no: no, nop, negativo, para nada, qué va, claro/creo que no, no creo
  wrong: >-
    incorrecto, falso, no es eso, te equivocas, te has equivocado, está mal, eso/esto está mal, eso es falso/incorrecto,
    no es así/verdad/cierto/correcto, eso no es así/verdad/cierto/correcto
  sorry:
    "": ay/ah/uy no, perdón, perdona, lo siento, quise/quería/quiero decir, o sea, en realidad, mejor dicho, digo
    mistake: >-
      era broma, es broma, me equivoqué, me he equivocado, me confundí, me he confundido, error mío, fue un error,
      mi error
  skip:
    "": >-
      ninguno, ninguna, no sé, no lo sé, ni idea, no estoy seguro/segura, paso, siguiente, sáltalo
    drop: da igual, déjalo
  undo: >-
    deshacer, deshaz, deshazlo, olvídalo, bórralo, cancélalo, olvida/borra/cancela/anula/ignora/elimina eso/esto,
    olvida/borra lo que dije, olvida/borra lo último, retiro eso, retiro lo dicho
  address: robot
  opener: >-
    fíjate, fíjate bien/que, espérame, escucha, ok, vale, bueno, pues, oye, mira, hola, ah, oh, ay, entonces, a ver,
    espera, gracias, muchas gracias, recuerda que
  hesitation: eh, em, ehm, mm, risas, tos, aplausos, inaudible, ruido
  hedge: quizá, quizás, tal vez, a lo mejor
  filler: >-
    por favor, porfa, ahora, aquí, acá, ahí, allí, allá, de aquí/acá/ahí/allí/allá, muy, bastante, un poco, casi, más,
    más o menos, mas, solo, sólo, todo, toda, de el todo, justo, aún, todavía, ya, no solo, sin duda, más bien, además,
    además de, predomina, creo/diría que, me parece que, a el parecer, puedes, podrías, puede, dime, dígame, decirme,
    sabes, me, le, tipo/especie/clase/trozo/pedazo de, imagen/foto/fotografía de, una imagen/foto de, tamaño, aspecto,
    situado, situada, colocado, colocada, mijo, mija, cariño, lo que llamamos
  verb: >-
    se, si, te, nos, les, él, ella, ellos, ellas, alguien, nadie, nada, soy, eres, somos, estoy, estás, he, has, ha,
    han, por qué, cuándo, cuánto, quién, así, mucho, mucha, muchos, muchas, voy, vas, va, ir, ven, viene, tengo, tienes,
    puedo, quieres, quiere, hago, haces, hace, hacer, haz, dices, dice, dijo, sé, sabe, creo, gusta, pasa, deja, pon,
    comer, guardo, uso, usa, sirve, adiós, chao, cancela, cancelar, salir, apaga, cierra, borra, olvida, basta
  state: >-
    abierto, abierta, cerrado, cerrada, roto, rota, vacío, vacía, lleno, llena, sucio, sucia, limpio, limpia, mojado, mojada,
    seco, seca, frío, fría, caliente, pesado, pesada, nuevo, nueva, viejo, vieja, frágil, apagado, apagada
  opinion: >-
    bien, mal, buen, buena, buenos, buenas, malo, mala, mejor, peor, genial, perfecto, perfecta, estupendo, excelente,
    increíble, terrible, horrible, bonito, bonita, lindo, linda, feo, fea, raro, rara, gracioso, divertido, interesante,
    aburrido, ridículo, útil, fácil, difícil, importante, normal, igual, mismo, misma, caro, barato, rico, listo, lista,
    cansado, cansada, feliz, triste, posible, imposible, suficiente, demasiado, lento, rápido, mío, mía, tuyo, tuya,
    vaya, jaja
  talk: >-
    hoy, mañana, ayer, tarde, tardes, noche, noches, día, días, semana, mes, año, años, hora, minuto, momento, rato, tiempo,
    vez, veces, pronto, después, siempre, lunes, martes, miércoles, jueves, viernes, sábado, domingo, cumpleaños, almuerzo,
    cena, desayuno, reunión, fiesta, calor, trabajo, amigo, gente, música, historia, broma, idea, problema, pregunta, error,
    razón, turno, suerte, pena, lástima, locura, prueba, vida, hambre, dios, manera

endings:
  verb: >-
    amos, emos, ando, iendo, aron, ieron, iste, aré, eré, iré, ará, erá, irá, ó, é, aba, aban, ían, arse, erse, irse, arlo,
    erlo, irlo, arme, erme, irme, arte, irte, rías
  filler: mente
  opinion: ísimo, ísima

# What common words are about, so that "red mug" is a colour and a name, and "coffee mug" one name.
kinds:
  color: >-
    rojo, roja, rojos, rojas, naranja, naranjas, anaranjado, anaranjada, amarillo, amarilla, amarillos, amarillas, verde,
    verdes, azul, azules, morado, morada, púrpura, violeta, lila, rosa, rosado, rosada, marrón, café, castaño, pardo,
    negro, negra, negros, negras, blanco, blanca, blancos, blancas, gris, grises, beige, celeste, turquesa, granate,
    dorado, dorada, plateado, plateada, rojizo, rojiza, amarillento, verdoso, azulado
  shape: >-
    redondo, redonda, cuadrado, cuadrada, ovalado, ovalada, circular, triangular, rectangular, cilíndrico, cilíndrica,
    esférico, esférica, cónico, cónica, cúbico, cúbica, curvo, curva
  size: mediano, mediana, gigante, diminuto, diminuta
  pattern: rayado, rayada, rayas, lunares, moteado, moteada, estampado, estampada, liso, lisa

contexts:
  - {words: tamaño, is: kind size, after: un qué}
  - {words: nombre, is: kind object, after: un, before: <edge>}
  - {words: "no", is: tag, after: <comma>, before: <question>}
  - {words: "no", is: tag, after: <content>, before: <stop> <question>}
  - {words: "no", is: "no", before: esta, then: <be>}
  - {words: "creo que no, claro que no", is: not, before: <be> <has>}
  - {words: "nada, para nada", is: filler, after: <be>, before: <content>}
  - {words: "imagen, foto", is: thing, after: la esta, before: <be>}
  - {words: ni, is: filler, after: <be>}
  - {words: todo, is: thing a, before: menos salvo excepto}
  - {words: menos, is: not, after: <thing>}
  - {words: sobre, is: word, after: un}
  - {words: deja, is: fetch leave, before: <determiner>}
  - {words: o sea, is: opener, after: <stop>}
  - {words: claro, is: "yes", after: <comma> <yes>, before: <edge>}
  - {words: sin, is: non, before: <content>}
  - {words: menos, is: not, before: <determiner>}
  - {words: "no", is: not, before: <be> <has> <call> <fetch> <verb> <was> <see> <exists> lo la esta}
  - {words: "no", is: not, after: <content> <comma> <and> <be>, before: <determiner> <of>}
  - {words: "no", is: not, after: <content> <and> <be>, before: <content>}
  - {words: "lo, la", is: filler, before: <be> <call> <fetch>}
  - {words: a, is: filler, after: <stop> <opener>, before: <pronoun> <determiner>}
  - {words: esta, is: be, after: <content> <not> <where> <relative> <pronoun>}
  - {words: mi, is: pronoun me, after: <to> <of> <relation>, before: <edge> <and>}
  - {words: "si", is: "yes", after: <stop> <opener>, before: <edge> <be> lo}
  - {words: "claro, cierto, vale, ok", is: "yes", after: <stop>, before: <stop> <comma>}
  - {words: "que, como", is: what, after: <stop> <opener> <and>}
  - {words: que, is: what, after: <of> <pronoun>, before: <kind> <be>}
  - {words: cual, is: which, after: <stop> <opener>}
  - {words: que, is: for, before: <determiner>}
  - {words: solo, is: rank alone, after: <be>, before: <edge>}
  - {words: "aquí, acá", is: pronoun this, after: <stop> <opener>, before: <be>}
  - {words: tan, is: filler, before: <content>}
  - {words: también, is: filler, before: <be> <content> <determiner>}
  - {words: "sobre, toma, frente", is: word, after: un una <be>, before: <edge>}
  - {words: bajo, is: relation under, before: <determiner>}
  - {words: "café, maché, puré", is: word}
  - {words: "y, e", is: join and, after: <content>, before: <content>}
  - {words: "o, u, ni", is: join or, after: <content>, before: <content>}
  - {words: <comma>, is: join and, after: <word> <size>, before: <word> <size>}

recogniser_noise: >-
  subtítulos realizados por, subtítulos por, subtitulado por, subtítulos creados por, gracias por ver, suscríbete,
  no olvides suscribirte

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

wording:
  and: "{} y {}"
  or: "{} o {}"
  not: "no {}"
  named: "{name} {quality}"
  a: ["un {}", "una {}"]
  some: ["unos {}", "unas {}"]
  some_of: "{}"
  measures: {pair: par, other: unidad, of: "{measure} de {thing}"}
  the: ["el {}", "la {}"]
  the_plural: ["los {}", "las {}"]
  the_one: ["el {}", "la {}"]
  a_thing: "algo {}"
  the_one_at: ["el que está {}", "la que está {}"]
  this_one: esto
  owned: "{words} de {owner}"
  yours: "tu {words}"
  thing: objeto
  counted: "{count} {thing}"
  nameless: "{} sin nombre todavía"
  numbers: un, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez
  feminine_names: '(a|ión|dad)$'
  feminine_forms: [[o$, a]]
  masculine_forms: [['(?<=.[^n]j|.ad|.id|.nc|.gr|.ll|.ic|.nd)a$', o], ['^roja$', rojo]]
  plurals: [[z$, c], ['(?<=[ií])s$', se], ['ón$', on], ['ín$', in], ['én$', en], ['án$', an], ['([cdjlnrxy])$', '\1e'], ['(?<!s)$', s]]
  complement: ' (de|del|a|en|para|con) .*'
  tidy: [['\bla (?=(agua|hacha)\b)', 'el '], ['\buna (?=hacha\b)', 'un '], ['\bde el\b', del], ['\ba el\b', al], ['\bes (?=un[oa]s )', 'son ']]
  sides: {left: a la izquierda, right: a la derecha, front: delante, back: al fondo, middle: en el centro, your_left: a tu izquierda, your_right: a tu derecha}
  relations:
    left: "a la izquierda de {}"
    right: "a la derecha de {}"
    front: "delante de {}"
    behind: "detrás de {}"
    on: "encima de {}"

replies:
  learned: "Gracias, he aprendido «{words}»."
  corrected: "Gracias, lo he corregido: «{words}»."
  noted: "Gracias, he tomado nota."
  known: "Eso encaja con lo que sé de {thing}."
  confirm: "Para no equivocarme: ¿aprendo «{words}» para {thing}?"
  dropped: "De acuerdo, no he aprendido nada de eso."
  undone: "De acuerdo, he retirado «{words}»."
  nothing_to_undo: "No tengo ninguna lección reciente tuya que retirar."
  what_then: "Entonces enséñame tú: ¿cómo lo llamarías?"
  yes: "Sí, yo lo llamaría «{words}»."
  no: "No, yo no lo llamaría «{words}»."
  unknown: "Todavía no sé decir si es «{words}»."
  yes_there: "Sí, por lo que alcanzo a ver."
  no_there: "No, por lo que alcanzo a ver."
  unknown_there: "Con lo que veo no puedo saberlo."
  untaught: "Nadie me ha enseñado «{words}» todavía."
  whose: "Nadie me ha dicho de quién son estas cosas."
  not_understood: "No he entendido «{words}»."
  identified: "Por lo que he aprendido, es {thing}."
  defined: "De acuerdo, he anotado qué clase de palabra es «{words}»."
  kind_yes: "Según lo que he aprendido, «{words}» es esa clase de palabra."
  kind_no: "Según lo que he aprendido, «{words}» no es esa clase de palabra."
  kind_unknown: "Todavía no sé qué clase de palabra es «{words}»."
  by_general: "Me baso en mi conocimiento general para «{words}»."
  all_by_general: "Me baso en mi conocimiento general."
  kind_yes_in_general: "Según mi conocimiento general, «{words}» es esa clase de palabra."
  kind_no_in_general: "Según mi conocimiento general, «{words}» no es esa clase de palabra."
  by_teaching: "Me baso en lo que me han enseñado."
  identified_in_general: "Por conocimiento general, diría que es {thing}."
  guessed: "No lo sé con certeza, pero por conocimiento general supongo que es {thing}. ¿Acierto?"
  tell_me: "¿Me confirmas que debo llamarlo «{words}»?"
  still_looking: "Todavía estoy mirando las cosas. Pregúntame otra vez en un momento."
  doubtful: "No sé con certeza cómo llamarlo."
  another_side: "¿Puedes enseñármelo por otro lado?"
  uncover: "Una parte está tapada. ¿Puedes ponerlo a la vista?"
  unidentified: "Todavía no tengo palabras para eso."
  found: "Ya he localizado {thing}."
  found_at: "Ya he localizado {thing}, {place}."
  there_is: "Sí, he localizado {thing}, {place}."
  not_found: "No veo nada que yo llamaría «{words}»."
  not_there: "No veo nada así en ese lugar."
  empty_table: "Desde aquí la mesa se ve vacía."
  left_alone: "De acuerdo, lo dejo donde está."
  counted: "Desde aquí cuento {thing}."
  listed: "Desde aquí alcanzo a ver {thing}."
  which_of: "¿Lo que quieres decir es {thing}?"
  question: "Ayúdame a aprender: ¿a esto también lo llamarías «{word}»?"
  which_one: "No sé a qué objeto te refieres. ¿Cuál es? Descríbelo, o haz clic en él y di «este»."
  no_object: "No veo el objeto al que te refieres."
  put_it_down: "No distingo lo que me enseñas con la mano. Déjalo en la mesa y dímelo otra vez."
  no_table: "No veo ninguna mesa delante de mí."
  no_camera: "No me llegan imágenes de la cámara."
  learning_off: "En este momento no estoy aprendiendo."
  failed: "Lo siento, no he podido hacerlo."
  affirm: "esto es {word}"
  deny: "esto no es {word}"
