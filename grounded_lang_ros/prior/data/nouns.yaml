# Names that do not take "a" or a number. A pair is a plural too, and is counted in pairs.
en:
  pair: >
    scissors, shears, pliers, tongs, tweezers, chopsticks, headphones, earphones, earbuds, goggles, glasses, sunglasses,
    safety glasses, eyeglasses, spectacles, specs, shades, pants, trousers, jeans, socks, calipers, nail clippers, scales
  plural: >
    grapes, pickles, gherkins, sardines, spices, eggs, noodles, instant noodles, chips, crisps, cornflakes, crackers,
    biscuits, wipes, wet wipes, tissues, tablets, pills, vitamins, sticky notes, cards, playing cards, keys, matches,
    clothes, electronics
  mass: >
    food, cutlery, silverware, flatware, tableware, crockery, cookware, medicine, stationery, hardware, sports gear,
    sports equipment, clothing, footwear, jewelry, jewellery, labware, money, something to eat, garlic, ginger, broccoli,
    corn, bread, cheese, butter, chocolate, candy, canned meat, jam, honey, peanut butter, mayonnaise, oil, ketchup,
    mustard, sauce, milk, juice, water, yogurt, ice cream, cereal, tea, coffee, sugar, salt, dessert mix, pasta, rice,
    flour, gum, foil, soap, dish soap, hand soap, detergent, bleach, toothpaste, shampoo, lotion, cream, deodorant,
    perfume, nail polish, toilet paper, paper, chalk, tape, glue, paint, lego, thread, yarn, wood
es:
  pair: >
    tijeras, alicates, pinzas, tenazas, palillos, palillos chinos, auriculares, audífonos, cascos, gafas, gafas de sol,
    gafas de protección, lentes, lentes de sol, lentes de seguridad, anteojos, pantalones, vaqueros
  plural: >
    pepinillos, encurtidos, fideos, fideos instantáneos, espaguetis, macarrones, patatas fritas, papas fritas, papitas,
    cereales, galletas, galletas saladas, toallitas, pañuelos, pastillas, comprimidos, notas adhesivas, cartas, naipes,
    varillas, cerillas, cerillos, fósforos
  mass: >
    comida, ropa, calzado, dinero, material de laboratorio, jengibre, brócoli, maíz, pan, queso, mantequilla, chocolate,
    mermelada, miel, crema de cacahuete, mayonesa, aceite, kétchup, mostaza, salsa, leche, zumo, agua, té, café, azúcar,
    sal, pasta, arroz, harina, papel, papel de aluminio, papel de cocina, papel higiénico, detergente, lejía,
    pasta de dientes, jabón, jabón líquido, champú, loción, crema, cinta adhesiva, pegamento, hilo
fr:
  pair: ciseaux, baguettes, écouteurs, lunettes, lunettes de soleil, lunettes de protection
  plural: >
    cornichons, nouilles, nouilles instantanées, pâtes, spaghettis, chips, céréales, crackers, biscuits, lingettes,
    mouchoirs, comprimés, pilules, cachets, cartes, allumettes
  mass: >
    nourriture, vaisselle, quincaillerie, argent, matériel de laboratoire, raisin, ail, gingembre, maïs, pain, fromage,
    beurre, chocolat, confiture, miel, beurre de cacahuète, mayonnaise, huile, ketchup, moutarde, sauce, lait, jus, eau,
    thé, café, sucre, sel, riz, farine, papier, papier aluminium, papier toilette, essuie-tout, liquide vaisselle,
    lessive, eau de javel, dentifrice, savon liquide, shampooing, crème, parfum, vernis, vernis à ongles, ruban adhésif,
    colle, fil, bois
hi:
  mass: >
    खाना, भोजन, लहसुन, अदरक, पनीर, मक्खन, जैम, शहद, मेयोनेज़, तेल, केचप, मस्टर्ड, सॉस, दूध, जूस, पानी, दही, चाय, चीनी, नमक,
    पास्ता, नूडल्स, चिप्स, चावल, आटा, अचार, डिटर्जेंट, ब्लीच, शैम्पू, गोंद, ऊन, पैसा
