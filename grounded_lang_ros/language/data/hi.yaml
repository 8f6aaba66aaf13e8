# Hindi, in Devanagari and romanised. docs/languages.md explains each section and word class.
# No class may hold a colour, a shape or a thing, nor a romanised word that names such a thing in English.
stemmer: hindi
script: Devanagari
letters: '[\u0900-\u097f]'
head: last
verb: last
feminine: '^(पीली|नीली|हरी|काली|भूरी|बड़ी|छोटी|मेरी|वाली)$'
masculine: '(ा|े)$'

# What modifies a noun stands before it, and ends in its postposition: "कटोरे के पीछे वाला कप".
grammar: |
  %override start: (noun_phrase | stray)*
  %extend stray: _preposition | BETWEEN | RELATIVE
  %override noun_phrase: core relative? | pronoun | (prepositional | between) core?
  %override prepositional: noun_phrase _preposition
  %override between: noun_phrase BETWEEN
  %override relative: RELATIVE core? (BE | NOT)*

contractions: {मुझसे: मुझ से, तुमसे: तुम से, आपसे: आप से, इसका: इस का, इसकी: इस की, इसके: इस के, उसका: उस का, उसकी: उस की, उसके: उस के, iska: is ka, iski: is ki, iske: is ke, uska: us ka, uski: us ki, uske: us ke}

words:
  determiner:
    a: एक, कोई, किसी, ek, koi, kisi
    this: इस, is
    that: उस, us
    my: मेरा, मेरी, मेरे, हमारा, हमारी, mera, meri, mere
    your: तुम्हारा, तुम्हारी, तुम्हारे, आपका, आपकी, आपके, अपने, अपनी, tumhara, tumhari, tumhare, aapka, aapki, aapke, apne
    all: सब, सभी, सारे, सारी, हर, दोनों, sab, sabhi, saare, dono
  pronoun:
    this: यह, ये, येह, य, यही, इसे, इसको, yah, yeh, ye, yahi, ise, isko
    that: वह, वो, वे, उसे, उसको, vah, wah, woh, wo, vo, voh, usko
    me: मैं, मुझ, हम, main, hum, mujh
    you: आप, तुम, तू, aap, tum
  one: वाला, वाली, वाले, wala, wali, wale, vala, vali
  thing: {"": "वस्तु, वास्तु, वस्तुएँ, चीज़, चीज़ें, ऑब्जेक्ट, vastu, cheez, chiz, cheej", a: "कुछ, kuch, kuchh"}
  kind:
    color: रंग, रंगों, रंगा, कलर, rang
    shape: आकार, आकर, आकृति, आकृती, शेप, aakar, aakaar, akar, aakriti
    size: माप, साइज़
    pattern: पैटर्न, डिज़ाइन
  other: दूसरा, दूसरी, दूसरे, अन्य, doosra, dusra, doosri, dusri
  number: {"2": "दो, do", "3": "तीन, teen", "4": "चार", "5": "पाँच, paanch", "6": छह, "7": सात, "8": आठ, "9": नौ, "10": दस}
  ordinal:
    "1": पहला, पहली, pehla, pehli
    "3": तीसरा, तीसरी, teesra, teesri
    "4": चौथा, चौथी, chautha
    "-1": आख़िरी, aakhri, aakhiri
  size:
    big: बड़ा, बड़ी, बड़े, bada, badi
    small: छोटा, छोटी, छोटे, chhota, chota, chhoti, choti
    tall: ऊँचा, ऊँची, ooncha
  rank:
    near: सबसे पास/नज़दीक/क़रीब/नज़दीकी, पास, नज़दीक, sabse paas/nazdeek/kareeb, paas
    far: सबसे दूर, दूर, sabse door/dur
    left: सबसे बाएँ/बाईं/बायें, sabse baayein/bayen
    right: सबसे दाएँ/दाईं/दायें, sabse daayein/dayen
    big: सबसे बड़ा/बड़ी/बड़े, sabse bada/badi
    small: सबसे छोटा/छोटी/छोटे, sabse chhota/chota/chhoti/choti
    tall: सबसे ऊँचा/ऊँची/लंबा/लंबी, sabse ooncha/lamba/lambi
    alone: अकेला, अकेली, akela, akeli
  side:
    left: left, बाएँ, बाईं, बायें, बायीं, बाई, बायाँ, baayein, baayen, bayen, baayi, bayi
    right: right, दाएँ, दाईं, दायें, दायीं, दाई, दायाँ, दाहिने, दाहिनी, daayein, daayen, dayen, daayi, dayi, dahine
    front: आगे, सामने, aage, saamne
    back: पीछे, peeche
    top: ऊपर, upar
    bottom: नीचे, neeche
    middle: बीच, बीचोंबीच, beech mein
  scene:
    "": >-
      मेज़, टेबल, सतह, पृष्ठभूमि, बैकग्राउंड, चित्र, तस्वीर, छवि, फ़ोटो, mez, chitra, tasveer
    elsewhere: फ़र्श, ज़मीन, आसमान, आकाश, सूरज, चाँद, दुनिया, कमरा, छत, दीवार, aasman, aasmaan, asman, suraj, deewar
  of: का, की, के, ka, ki, ke, से बना/बनी/बने
  to: {from: "से, se"}
  at: {on: "पर, पे, के ऊपर, par, pe, ke upar", in: "में, मे, के अंदर, mein, me, ke andar"}
  relation:
    near: के पास/नज़दीक/क़रीब, ke paas/nazdeek
    beside: के बगल, के बगल में, से सटा/सटी, ke bagal, ke bagal mein
    nearest: के सबसे पास/नज़दीक/क़रीब, ke sabse paas/nazdeek
    far: से दूर, se door/dur
    left: के/की बाएँ/बाईं/बायें/बायीं/बाई, ke/ki baayein/baayen/bayen/baayi/bayi
    right: के/की दाएँ/दाईं/दायें/दायीं/दाई/दाहिने/दाहिनी, ke/ki daayein/daayen/dayen/daayi/dayi
    front: के सामने/आगे, ke saamne/aage
    behind: के पीछे, ke peeche
    under: के नीचे, ke neeche
    big: से बड़ा/बड़ी/बड़े, se bada/badi
    small: से छोटा/छोटी/छोटे, se chhota/chota/chhoti/choti
    tall: से ऊँचा/ऊँची/लंबा/लंबी, se ooncha/lamba/lambi
  viewpoint:
    me: मेरी नज़र से, मेरे नज़रिए से
    you: तुम्हारी/आपकी नज़र से, तुम्हारे/आपके नज़रिए से
  between: के बीच, के बीच में, ke beech, ke beech mein
  with: के साथ, ke saath
  like: जैसा, जैसी, जैसे, के/की जैसा/जैसी/जैसे, की तरह, के समान, jaisa, jaisi, jaise, ke jaisa/jaisi, ki tarah
  for: के लिए/लिये, के बिना, से अलग, तक, द्वारा, के रूप में, ke liye, ke bina, se alag
  relative: जो, जोकि, जिसका, जिसकी, जिसके, जिसे, जिसमें, jo, jiska, jiski, jise
  non: ना/न ही, न, बिना, bina
  be:
    "": >-
      है, हैं, हे, ह, hai, hain, he, h,
      दिखाया गया, दिखाई गई, दिखाई देता/देती, दिखाई दे रहा/रही/रहे, नज़र आता/आती, नज़र आ रहा/रही/रहे, दिख रहा/रही/रहे,
      dikh raha/rahi
    unsure: हो सकता/सकती
    named: कहते, कहेते, बोलते, कहा जाता, कहलाता, कहलाती, कहो, बोलो, kehte, kahte, bolte
    seems: >-
      लगता, लगती, लगते, दिखता, दिखती, दिखते, लग रहा/रही/रहे, प्रतीत, प्रतीत होता/होती, lagta, lagti, dikhta, dikhti,
      lag raha/rahi
    habit: होता, होती, होते, hota, hoti, hote
  not: >-
    नहीं, नही, नहिं, मत, को छोड़कर, के अलावा/सिवा/बजाय, की जगह, ko chhodkar, ke alawa, nahi, nahin, nhi, nai, nahee,
    मुझे नहीं/नही लगता कि, मुझे नहीं/नही लगता की, mujhe nahi/nahin/nhi lagta ki
  was: >-
    थोड़ी है, थोड़े ही है, होना/होनी चाहिए, कहता/कहती है कि, ने कहा कि, था, थी, थे, होगा, होगी, काश, अगर, यदि, tha, thi,
    hoga, hogi, kaash, agar
  and: {and: "और, तथा, एवं, फिर, क्योंकि, aur, phir", but: "बस, लेकिन, मगर, बल्कि, परंतु, lekin, magar, balki", or: "या, अथवा, ya"}
  also: भी, bhi
  fetch: >-
    ढूँढो, ढूँढ़ो, ढूढो, ढूँढिए, ढूँढिये, ढूँढें, खोजो, खोजिए, खोजें, दिखाओ, दिखाइए, दिखाइये, दिखाएँ, लाओ, लाइए, लाना,
    ले आओ, ला दो, उठाओ, उठाइए, उठाना, उठा लो, दे/ला/उठा/पकड़ा देना, ले आना, लेकर आओ, पकड़ाओ, पकड़ाना, पकड़ाइए, पकड़ा दो,
    उठा दो, दिखाना, छुओ, छूना, दे दो, देना, दीजिए, दे दीजिए, चाहिए, चाहिये, ढूँढ/दिखा/ला/दे/उठा सकते, dhundo, dhoondo,
    dhundho, dhoondho, dhundhiye, khojo, dikhao, dikhaiye, lao, laao, le aao, la do, uthao, de do, dena, dijiye,
    chahiye, chaiye
  where: कहाँ, किधर, kahan, kahaan, kaha, kidhar
  what: पहचानते हो, पहचानो, क्या, क्या क्या, कैसा, कैसी, किस, kya, kyaa, kya kya, kaisa, kaisi, kis
  which: कौन, कौनसा, कौनसी, kaun, kaunsa, kaunsi, konsa
  count: कितने, कितनी, kitne, kitni
  see: देख रहे, देखते, देख सकते, dekh rahe
  tag: कि नहीं, या नहीं, की नहीं, ki nahi, ya nahi
  yes: हाँ, हा, जी हाँ, सही है, यह सही है, ठीक है, ज़रूर, haan, han, haa, ha, ji haan, sahi hai, theek hai, zaroor
  no: ना, जी नहीं, बिल्कुल नहीं, मुझे नहीं लगता, मुझे ऐसा नहीं लगता, na, ji nahi, bilkul nahi, mujhe nahi lagta
  wrong: ग़लत, ग़लत है, यह/ये ग़लत है, ग़लत जवाब, galat, galat hai, yeh/ye galat hai
  sorry:
    "": >-
      माफ़ करना/कीजिए/करो, सॉरी, मेरा मतलब, मेरा मतलब है, मतलब, दरअसल, असल में, maaf karna, mera matlab, matlab,
      darasal, asal mein
    mistake: >-
      ग़लती हो गई/गयी, मुझ से ग़लती हो गई/गयी, मुझ से ग़लती हुई, मेरी ग़लती, मैंने ग़लत कहा/बोला/बताया,
      galti ho gayi/gai, meri galti
  skip:
    "": >-
      पता नहीं, नहीं पता, मालूम नहीं, छोड़ो, अगला, pata nahi, nahi pata, maloom nahi, chhodo
    drop: रहने दो, rehne do
  undo: रद्द, भूल जाओ/जाइए, रद्द करो/कीजिए, वापस लो, मिटा दो, bhool jao, radd karo, wapas lo, mita do
  address: रोबोट, robot
  opener: >-
    अरे, अच्छा तो, देखो, देखिए, सुनो, नमस्ते, रुको, धन्यवाद, शुक्रिया, arre, dekho, suno, namaste, ruko, dhanyavad,
    dhanyawad, dhanyavaad, shukriya
  hesitation: उम, उम्म, अं, हम्म, umm
  hedge: शायद, shayad
  filler: >-
    जी, अब, तो, कृपया, प्लीज़, please, ज़रा, मुझे लगता है, मुझे लगता है कि, मुझे, हमें, तुम्हें, आपको, बताओ, बताइए, बताइये, बताएँ, कि,
    को, बहुत, थोड़ा, थोड़ी, काफ़ी, ही, सा, सी, लगभग, एकदम, बिल्कुल, बिलकुल, ज़्यादा, अभी, हुआ, हुई, हुए, नुमा, मानो,
    ऐसा, ऐसी, सबसे, ओर, तरफ़, यहाँ, वहाँ, इधर, उधर, idhar, udhar, रखा, रखी, रखे, पड़ा, पड़ी, रखा गया, रखी गई,
    प्रकार का/की, तरह का/की, क़िस्म का/की, नाम, का चित्र/टुकड़ा, की तस्वीर/फ़ोटो/छवि, बेटा, भाई, यार, ji, ab, toh, to,
    kripya, zara, mujhe lagta hai, mujhe, batao, bataiye, ko, bahut, bohot, thoda, thodi, kafi, hi, sa, lagbhag, ekdam,
    bilkul, zyada, abhi, hua, hui, sabse, taraf, yahan, wahan, rakha, rakhi, rakhe, pada, padi, naam, ka chitra/tukda,
    ki tasveer, bhai, yaar
  verb: >-
    कहा, बोला, बताया, जिससे, मिलते, मिलता, मिलती, मैंने, हमने, तुमने, आपने, उसने, किसने, उन, अपना, इसमें, इससे, हूँ, हो,
    होना, रहा, रही, रहे, गया, गई, गयी, गए, जाता, जाती, जाते, जा, किया, किए, कर, करता, करती, करते, करने, करना, करो, सकता,
    सकती, सकते, दिया, देता, देती, लिया, ने, क्यों, कब, कैसे, कितना, जब, तब, इसलिए, चलो, चल, आओ, आ, आया, आई, जाओ, बैठो,
    लो, खोलो, रखो, लगी, लगा, रोको, हटाओ, maine, usne, hoon, hun, ho, raha, rahi, rahe, gaya, gayi, gaye, jata, kiya,
    kar, karta, karte, karna, karo, sakta, sakte, diya, liya, ne, kyon, kyun, kab, kaise, kitna, jab, chalo, aao, aaya,
    jao, baitho, kholo, lagi, laga
  state: >-
    खुला, खुली, बंद, टूटा, टूटी, ख़ाली, भरा, भरी, गंदा, गंदी, साफ़, गीला, गीली, सूखा, ठंडा, ठंडी, गरम, गर्म, भारी, नया,
    नई, पुराना, पुरानी, ख़राब, khula, khuli, toota, khali, ganda, gandi, saaf, geela, thanda, thandi, garam, bhaari,
    naya, purana, kharab
  opinion: >-
    अच्छा, अच्छी, अच्छे, बुरा, बुरी, बढ़िया, शानदार, सुंदर, अजीब, अलग, मज़ेदार, आसान, मुश्किल, ज़रूरी, महंगा, सस्ता,
    ठीक, सही, सच, झूठ, वाह, शाबाश, कमाल, बेकार, बकवास, तैयार, ख़त्म, ख़ुश, संभव, अलविदा, नमस्कार, बोरिंग, accha, acha,
    achha, acchi, achhi, bura, badhiya, sundar, ajeeb, aasan, mushkil, zaroori, theek, thik, sahi, sach, waah, shabash,
    kamaal, bekar, bekaar, bakwas, khatam, alvida
  talk: >-
    आज, कल, सुबह, दोपहर, शाम, रात, दिन, हफ़्ते, महीने, साल, समय, वक़्त, बजे, मिनट, देर, जल्दी, बाद, पहले, हमेशा, कभी,
    सोमवार, मंगलवार, बुधवार, गुरुवार, शुक्रवार, शनिवार, रविवार, जन्मदिन, छुट्टी, खाना, नाश्ता, मीटिंग, मौसम, बारिश,
    गर्मी, ठंड, बाहर, काम, दोस्त, लोग, कहानी, मज़ाक़, विचार, बारी, ज़रूरत, बात, समस्या, सवाल, ग़लती, हाल, पता, समझ, याद,
    पसंद, मदद, भूख, नींद, दर्द, aaj, kal, subah, shaam, raat, din, samay, baje, jaldi, baad, khana, khaana, mausam,
    baarish, garmi, kaam, baat, galti, haal, samajh, yaad, pasand, madad, bhook, dard

endings:
  verb: ेंगे, ेंगी, ूंगा, ूँगा, ूंगी, ूँगी, ेगा, ेगी, ोगे, िए, िये, इए, इये, ाते, रते, लते, enge, unga, ungi, oge, egi, iye

# What common words are about, so that "red mug" is a colour and a name, and "coffee mug" one name.
kinds:
  color: >-
    लाल, नारंगी, केसरिया, पीला, पीली, पीले, हरा, हरी, हरे, नीला, नीली, नीले, बैंगनी, जामुनी, गुलाबी, भूरा, भूरी, भूरे, काला, काली,
    काले, सफ़ेद, सफेद, स्लेटी, सलेटी, आसमानी, सुनहरा, सुनहरी, lal, laal, narangi, peela, peeli, peele, pila, hara, hari,
    hare, neela, neeli, neele, nila, baingani, jamuni, gulabi, bhura, bhoora, kala, kaala, kali, kaali, safed
  shape: गोल, गोलाकार, चौकोर, अंडाकार, त्रिकोणीय, तिकोना, आयताकार, बेलनाकार, gol, chaukor
  size: मध्यम, विशाल
  pattern: धारीदार, चित्तीदार, बिंदीदार, सादा, dharidar

contexts:
  - {words: "नाम, naam", is: kind object, after: एक कोई ek koi}
  - {words: "नहीं, नही, nahi, nahin, nhi", is: "no", after: <edge> <opener> <no> <be>}
  - {words: "ना, न, na", is: tag, after: <be> <comma>, before: <edge>}
  - {words: "न, na", is: "no", after: <stop>, before: <edge>}
  - {words: "ना, na", is: filler, after: <be>, before: <content>}
  - {words: "ना, na", is: non, before: <content>}
  - {words: "क्या, kya, kyaa", is: ask, after: <stop> <opener> <comma>, before: <pronoun> <determiner> <content> <scene> <other>}
  - {words: "क्या, kya, kyaa", is: tag, after: <be>, before: <edge>}
  - {words: "दो, do", is: fetch, before: <edge> <and>}
  - {words: "जी, ji, बिल्कुल, बिलकुल, bilkul, सही, sahi", is: "yes", after: <stop>, before: <stop>}
  - {words: "पर, par", is: and but, after: <be> <was> <comma>}
  - {words: "भी, bhi", is: filler, before: <content> <determiner> <be> <not>}
  - {words: "दूसरा, दूसरी, doosra, dusra", is: ordinal 2, after: <to>}
  - {words: "यह, ये, yeh, ye", is: determiner this, before: <one>}
  - {words: "वह, वो, woh, wo, vo", is: determiner that, before: <one>}
  - {words: <scene>, is: word, after: <determiner> <pronoun>, before: <be>}
  - {words: "बहुत, काफ़ी, bahut", is: also, after: <word>, before: <content>}
  - {words: "प्रकार का, प्रकार की", is: of, after: <word>, before: <thing>}
  - {words: "तस्वीर, चित्र, छवि", is: thing, after: <pronoun>, before: <word>}
  - {words: mat, is: not, before: <fetch> do}
  - {words: "बिल्कुल नहीं, bilkul nahi", is: not, after: <content>}
  - {words: "दिख रहा, दिख रही, दिखाई दे रहा, दिखता, dikh raha", is: see, after: <what>}
  - {words: "और, तथा, aur", is: and and, before: <content>, then: <fetch> <word> दो do दोनों dono}
  - {words: "पास, paas", is: verb, after: मेरे हमारे तुम्हारे आपके mere, before: <content> <determiner> <number>}
  - {words: "छोड़ो, chhodo", is: verb, after: <content>}
  - {words: "और, तथा, aur", is: join and, after: <content>, before: <content>}
  - {words: "या, ya", is: join or, after: <content>, before: <content>}
  - {words: <comma>, is: join and, after: <word> <size>, before: <word> <size>}

recogniser_noise: सब्सक्राइब, देखने के लिए धन्यवाद, चैनल को

slips:
  यह: ""
  है: ""
  नहीं: नहि, नहीँ
  क्या: ""
  yeh: yh
  hai: hae
  nahi: ""
  kya: kia

inflections:
  # Long and short i are mixed up freely: पीला, पिला.
  - ['ी(?=[क-ह])', ि]
derivations:
  - ['(?<=..)(ीय|ाकार|नुमा)$', '']
same_sound:
  - ['[ङञणनम]्(?=[क-भ])|ं', '']
  - [ी, ि]
  - [ू, ु]
  - [ै, े]
  - [ौ, ो]
  - ['(?<=.)भ', ब]

# Devanagari is spelled out, and then both scripts lose what romanisers disagree on: vowel length, doubling, nasals,
# and the weak a.
romanization:
  unwritten:
    - ['([क-ह])(?![ा-्]|$)', '\1a']
  letters: >-
    अ a, आ a, इ i, ई i, उ u, ऊ u, ऋ ri, ए e, ऐ e, ओ o, औ o, ऑ o, ा a, ि i, ी i, ु u, ू u, ृ ri, े e, ै e, ो o, ौ o, ॉ o, ं n, ः, ्,
    क k, ख kh, ग g, घ gh, ङ n, च ch, छ ch, ज j, झ jh, ञ n, ट t, ठ th, ड d, ढ dh, ण n, त t, थ th, द d, ध dh, न n,
    प p, फ f, ब b, भ bh, म m, य y, र r, ल l, व v, श sh, ष sh, स s, ह h
  sounds:
    - [ee, i]
    - [oo, u]
    - ['(ai|ei|ae)(?!$)', e]
    - ['au|ou', o]
    - ['c+h+', C]
    - ['[cq]', k]
    - [ph, f]
    - [w, v]
    - [z, j]
    - ['(?<=[bs])h', '']
    - ['(?<=.)(m(?=[bp])|n(?=[kgCjtdpb]))', '']
    - ['(.)\1+', '\1']
    - ['(?<=[aeiou])([^aeiou]+)a(?=[^aeiou])', '\1']
  endings:
    - ['(?<=...)(n[aei]|iyan|iyon|on)$|(?<=..)[aei]$', '']
often_run_on: रंग, है, हैं

wording:
  and: "{} और {}"
  or: "{} या {}"
  not: "{} नहीं"
  named: "{quality} {name}"
  a: "एक {}"
  some_of: "{}"
  measures: {pair: जोड़ी, other: नग, of: "{measure} {thing}"}
  the: "{}"
  the_one: ["{} वाला", "{} वाली"]
  a_thing: "कुछ {}"
  the_one_at: ["{} वाला", "{} वाली"]
  this_one: यह वाला
  owned: "{owner} का {words}"
  yours: "आपका {words}"
  thing: चीज़
  counted: "{count} {thing}"
  nameless: "बिना नाम की {}"
  numbers: एक, दो, तीन, चार, पाँच, छह, सात, आठ, नौ, दस
  feminine_names: '(ी|ज़)$'
  feminine_forms: [['ा$', ी]]
  masculine_forms: [['(?<=[लरट़])(?<!लेट)ी$', ा]]
  plurals: [['ा$', े], ['^चीज़$', चीज़ें]]
  oblique: [['ा(?= |$)', े]]
  sides: {left: बाईं ओर, right: दाईं ओर, front: आगे, back: पीछे, middle: बीच में, your_left: आपके बाईं ओर, your_right: आपके दाईं ओर}
  relations:
    left: "{} के बाईं ओर"
    right: "{} के दाईं ओर"
    front: "{} के सामने"
    behind: "{} के पीछे"
    on: "{} के ऊपर"

replies:
  learned: "धन्यवाद, मैंने सीख लिया: {words}।"
  corrected: "धन्यवाद, मैंने सुधार लिया: {words}।"
  noted: "धन्यवाद, मैंने याद रख लिया।"
  known: "यह मेरी जानकारी से मेल खाता है: {thing}।"
  confirm: "पक्का करने के लिए पूछ रहा हूँ: क्या {thing} “{words}” है?"
  dropped: "ठीक है, मैंने इससे कुछ नहीं सीखा।"
  undone: "ठीक है, मैंने वापस ले लिया: {words}।"
  nothing_to_undo: "वापस लेने के लिए आपका कोई हाल का पाठ मेरे पास नहीं है।"
  what_then: "तो मुझे सिखाइए: आप इसे क्या कहेंगे?"
  yes: "हाँ, मेरे अनुमान से यह “{words}” है।"
  no: "नहीं, मेरे अनुमान से यह “{words}” नहीं है।"
  unknown: "मैं अभी पक्का नहीं कह सकता: {words}।"
  yes_there: "हाँ, जहाँ तक मुझे दिखता है।"
  no_there: "नहीं, जहाँ तक मुझे दिखता है।"
  unknown_there: "जो दिख रहा है उससे मैं यह नहीं बता सकता।"
  untaught: "मुझे अभी किसी ने यह नहीं सिखाया: {words}।"
  whose: "मुझे किसी ने नहीं बताया कि ये चीज़ें किसकी हैं।"
  not_understood: "मुझे यह हिस्सा समझ नहीं आया: {words}।"
  identified: "मेरी सीख के अनुसार यह {thing} है।"
  defined: "ठीक है, मैंने याद रख लिया कि यह किस तरह का शब्द है: {words}।"
  kind_yes: "मेरी जानकारी में यह उसी तरह का शब्द है: {words}।"
  kind_no: "मेरी जानकारी में यह उस तरह का शब्द नहीं है: {words}।"
  kind_unknown: "मुझे अभी नहीं पता कि यह किस तरह का शब्द है: {words}।"
  by_general: "यह मैं अपने सामान्य ज्ञान से कह रहा हूँ: {words}।"
  all_by_general: "यह मैं अपने सामान्य ज्ञान से कह रहा हूँ।"
  kind_yes_in_general: "मेरे सामान्य ज्ञान में यह उसी तरह का शब्द है: {words}।"
  kind_no_in_general: "मेरे सामान्य ज्ञान में यह उस तरह का शब्द नहीं है: {words}।"
  by_teaching: "यह मैं अपनी सीख के आधार पर कह रहा हूँ।"
  identified_in_general: "मेरे सामान्य ज्ञान के अनुसार यह {thing} है।"
  guessed: "मुझे पक्का नहीं पता, पर सामान्य ज्ञान से मेरा अनुमान है कि यह {thing} है। क्या यह सही है?"
  tell_me: "क्या आपकी राय में मुझे इसे {words} कहना चाहिए?"
  still_looking: "मैं अभी चीज़ों को देख रहा हूँ। कृपया थोड़ी देर में फिर पूछिए।"
  doubtful: "मुझे पक्का नहीं पता कि इसे क्या कहूँ।"
  another_side: "क्या आप इसे दूसरी तरफ़ से दिखा सकते हैं?"
  uncover: "इसका एक हिस्सा छिपा है। क्या आप इसे सामने रख सकते हैं?"
  unidentified: "मेरे पास इसके लिए अभी कोई शब्द नहीं है।"
  found: "मेरी नज़र में है: {thing}।"
  found_at: "मेरी नज़र में {thing} {place} है।"
  there_is: "हाँ, मेरी नज़र में {thing} {place} है।"
  not_found: "मुझे ऐसा कुछ नहीं दिख रहा: {words}।"
  not_there: "मुझे उस जगह ऐसा कुछ नहीं दिख रहा।"
  empty_table: "मुझे मेज़ ख़ाली दिख रही है।"
  left_alone: "ठीक है, मैं उसे रहने देता हूँ।"
  counted: "मेरी गिनती में यहाँ हैं: {thing}।"
  listed: "मेरी नज़र के सामने हैं: {thing}।"
  which_of: "आपका मतलब किससे है: {thing}?"
  question: "सीखने में मेरी मदद कीजिए: क्या यह भी {word} है?"
  which_one: "मैं समझा नहीं कि आप किस वस्तु की बात कर रहे हैं। कौन सी है? बताइए, या उस पर क्लिक करके “यह वाला” कहिए।"
  no_object: "आप जिस वस्तु की बात कर रहे हैं, वह मुझे नहीं दिख रही।"
  put_it_down: "मुझे साफ़ नहीं दिख रहा कि आप हाथ से क्या दिखा रहे हैं। कृपया उसे नीचे रखकर फिर से कहिए।"
  no_table: "मुझे सामने कोई मेज़ नहीं दिख रही।"
  no_camera: "मुझे कैमरे से कोई तस्वीर नहीं मिल रही।"
  learning_off: "मैं इस समय सीख नहीं रहा हूँ।"
  failed: "माफ़ कीजिए, मैं यह नहीं कर पाया।"
  affirm: "यह {word} है"
  deny: "यह {word} नहीं है"
