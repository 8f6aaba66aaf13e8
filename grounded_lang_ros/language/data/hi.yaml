# Hindi, in Devanagari and romanised. docs/languages.md explains each section.
# No list may hold a word for something that can be seen, nor a romanised word that names such a thing in English.
stemmer: hindi
script: Devanagari
head: last

function_words:
  article: >-
    एक, हर, कोई, कुछ, किसी, मेरा, मेरी, मेरे, ek, koi, kuch, kuchh, kisi, mera, meri
  this: >-
    यह, ये, येह, य, वह, वो, वे, यही, इस, उस, इसका, इसकी, इसके, उसका, उसकी, इसे, इसको, उसे, इसमें, यहाँ, वहाँ, yah, yeh, ye, yahi,
    vah, wah, woh, wo, vo, voh, is, iska, iski, iske, uska, uski, ise, isko, isme, ismein, yahan, wahan
  be: >-
    है, हैं, हे, ह, होता, होती, होते, लगता, लगती, लगते, दिखता, दिखती, दिखते, लग रहा, लग रही, दिख रहा, दिख रही, दिखाई देता,
    दिखाई देती, दिखाई दे रहा, दिखाई दे रही, प्रतीत, कहते, कहेते, कहा जाता, कहलाता, कहलाती, हो सकता, हो सकती, नज़र आ रहा,
    नज़र आ रही, नज़र आता, नज़र आती, दिखाया गया, दिखाई गई, रखा गया, रखी गई, hai, hain, he, h, hota, hoti, hote, lagta,
    lagti, dikhta, dikhti, lag raha, lag rahi, dikh raha, dikh rahi, kehte, kahte,
    लग रहे, दिख रहे, दिखाई दे रहे, नज़र आ रहे
  not: नहीं, नही, नहिं, न, nahi, nahin, nhi, nai, nahee
  no: नहीं, नही, ना, ग़लत, जी नहीं, बिल्कुल नहीं, nahi, nahin, nhi, na, galat, ji nahi, bilkul nahi
  doubt: >-
    मुझे नहीं लगता, मुझे नही लगता, मुझे ऐसा नहीं लगता, मैं नहीं मानता, मैं नहीं मानती, mujhe nahi lagta, mujhe nahin lagta,
    mujhe nhi lagta
  without: बिना, बग़ैर, bina, bagair
  yes: हाँ, हा, जी हाँ, सही, बिल्कुल, बिलकुल, ज़रूर, haan, han, haa, ha, ji haan, sahi, bilkul, zaroor
  sorry: माफ़ करना, माफ़ कीजिए, सॉरी, मेरा मतलब, दरअसल, असल में, maaf karna, mera matlab, darasal, asal mein
  thanks: धन्यवाद, शुक्रिया, dhanyavad, dhanyawad, dhanyavaad, shukriya
  opener: >-
    अरे, जी, अब, तो, और, लेकिन, देखो, सुनो, नमस्ते, कृपया, ज़रा, शायद, मुझे लगता है, मुझे लगता है कि, arre, ji, ab, toh, aur, lekin,
    dekho, suno, namaste, kripya, zara, shayad, mujhe lagta hai
  hedge: >-
    बहुत, थोड़ा, थोड़ी, काफ़ी, भी, ही, तो, सा, सी, जैसा, जैसी, जैसे, तरह, लगभग, शायद, एकदम, बिल्कुल, ज़्यादा, अभी, फिर, वाला, वाली,
    वाले, हुआ, हुई, हुए, नुमा, मानो, ऐसा, ऐसी, bahut, bohot, thoda, thodi, kafi, bhi, hi, to, toh, sa, jaisa, jaisi, jaise,
    tarah, lagbhag, ekdam, zyada, abhi, phir, wala, wali, wale, vala, vali, hua, hui, hue
  of: का, की, के, ka, ki, ke
  and: और, तथा, एवं, लेकिन, मगर, बल्कि, aur, lekin, magar, balki
  or: या, अथवा, ya
  link: में, मे, से, को, के साथ, mein, me, se, ko, ke saath
  beside: >-
    पर, पे, के ऊपर, के नीचे, के पास, के पीछे, के सामने, के आगे, के बगल में, par, pe, ke upar, ke neeche, ke paas, ke peeche,
    ke saamne, ke bagal mein
  posture: रखा, रखी, रखे, पड़ा, पड़ी, rakha, rakhi, rakhe, pada, padi
  relative: जो, जोकि, कि, जिसका, जिसकी, जिसके, जिसे, जिसमें, jo, jiska, jiski, jise
  what: क्या, kya, kyaa
  which: कौन, कौनसा, कौनसी, किस, कैसा, कैसी, kaun, kaunsa, kaunsi, konsa, kis, kaisa, kaisi
  where: कहाँ, किधर, kahan, kahaan, kaha, kidhar
  fetch: >-
    ढूँढो, ढूँढ़ो, ढूढो, ढूँढिए, ढूँढिये, ढूँढें, खोजो, खोजिए, खोजें, दिखाओ, दिखाइए, दिखाइये, दिखाएँ, लाओ, लाइए, ले आओ, उठाओ, दे दो, दीजिए,
    ढूँढ सकते, दिखा सकते, dhundo, dhoondo, dhundho, dhoondho, dhundhiye, khojo, dikhao, dikhaiye, lao, laao, uthao, de do,
    dijiye
  request: बताओ, बताइए, बताइये, बताएँ, मुझे, batao, bataiye, mujhe
  you: आप, तुम, aap, tum
  person: >-
    मैं, मैंने, हम, हमें, हमने, हमारा, हमारे, हमारी, तू, तुम्हें, तुमने, तुम्हारा, तुम्हारी, आपको, आपका, आपकी, आपने, उसने, किसने, उन, अपना,
    अपने, अपनी, main, maine, hum, hamein, humein, tumhe, tumne, tumhara, aapko, aapka, aapne, usne, apna, apne
  want: चाहिए, चाहिये, chahiye, chaiye
  grammar: >-
    हूँ, हो, होना, होनी, hona, honi, था, थी, थे, होगा, होगी, रहा, रही, रहे, गया, गई, गयी, गए, जाता, जाती, जाते, जा, किया, किए, कर, करता, करती, करते,
    करने, करना, सकता, सकती, सकते, दिया, देता, देती, लिया, ने, लिए, लिये, तक, द्वारा, क्यों, क्योंकि, कब, कैसे, कितना, कितने,
    कितनी, अगर, यदि, जब, तब, इसलिए, सब, सभी, कई, अन्य, इससे, hoon, hun, ho, tha, thi, hoga, hogi, raha, rahi, rahe, gaya,
    gayi, gaye, jata, jaata, kiya, kar, karta, karte, karna, sakta, sakte, diya, liya, ne, liye, tak, kyon,
    kyun, kab, kaise, kitna, kitne, agar, jab, sab

frame_words:
  color: रंग, रंगों, रंगा, कलर, rang
  shape: आकार, आकर, आकृति, आकृती, शेप, aakar, aakaar, akar, aakriti
  generic: वस्तु, वास्तु, वस्तुएँ, चीज़, चीज़ें, ऑब्जेक्ट, vastu, cheez, chiz, cheej
  framing: >-
    प्रकार, क़िस्म, रूप, नाम, का चित्र, की तस्वीर, की फ़ोटो, की छवि, का टुकड़ा, prakar, naam, ka chitra, ki tasveer, ka tukda

cue_words:
  address: रोबोट, robot
  backdrop: पृष्ठभूमि, बैकग्राउंड, background, prishthbhoomi
  scenery: आसमान, आकाश, सूरज, चाँद, समुद्र, दुनिया, कमरा, छत, दीवार, aasman, aasmaan, asman, suraj, samudra, deewar
  alike: जैसा, जैसी, जैसे, तरह, समान, jaisa, jaisi, jaise, tarah
  unlike: दूर, अलग, alag
  depiction: चित्र, तस्वीर, छवि, फ़ोटो, chitra, tasveer
  state: खुला, खुली, बंद, चालू, टूटा, टूटी, ख़ाली, गंदा, khula, khuli, chalu, toota, khali, ganda
  weak: >-
    अच्छा, अच्छी, अच्छे, बुरा, बुरी, बढ़िया, शानदार, सुंदर, अजीब, मज़ेदार, आसान, मुश्किल, ज़रूरी, महंगा, सस्ता, नया, नई, ठंडा, ठंडी, गरम,
    गर्म, स्वादिष्ट, दो, तीन, चार, पाँच, छह, सात, आठ, नौ, दस, accha, acha, achha, acchi, achhi, bura, badhiya, sundar,
    ajeeb, aasan, mushkil, zaroori, mehnga, sasta, naya, thanda, thandi, garam, do, teen, paanch
  talk: >-
    ठीक, सच, झूठ, अलविदा, नमस्कार, स्वागत, बधाई, मुबारक, वाह, शाबाश, ओह, यार, भाई, साहब, भगवान, शुभ, सुप्रभात, आज, कल, परसों,
    सुबह, शाम, रात, रात्रि, दोपहर, दिन, हफ़्ते, महीने, साल, समय, वक़्त, बजे, मिनट, घंटे, देर, जल्दी, बाद, पहले, हमेशा, कभी, सोमवार,
    मंगलवार, बुधवार, गुरुवार, शुक्रवार, शनिवार, रविवार, जन्मदिन, छुट्टी, खाना, नाश्ता, लंच, मीटिंग, बैठक, परीक्षा, पार्टी, ट्रैफ़िक, मौसम,
    बारिश, गर्मी, सर्दी, ठंड, धूप, बाहर, दफ़्तर, ऑफ़िस, काम, दोस्त, माँ, पापा, लोग, इंटरनेट, ख़बर, गाना, फ़िल्म, कहानी, मज़ाक़, विचार,
    बात, समस्या, दिक़्क़त, सवाल, जवाब, ग़लती, बारी, हाल, पता, मालूम, समझ, याद, पसंद, मदद, ज़रूरत, चिंता, भूख, प्यास, नींद, तबीयत,
    शोर, पैसे, तैयार, ख़त्म, शुरू, ख़राब, व्यस्त, ख़ुश, बीमार, संभव, कमाल, चुप, धीरे, चलो, चलें, चलते, चल, आओ, आ, आया, आई, आना, जाओ, जाना,
    रुको, बैठो, करो, करें, लो, बोलो, छोड़ो, खोलो, रखो, मत, मिलते, ध्यान, आराम, मज़ा, फ़ायदा, परेशानी, परेशान, ज़िंदगी, कोशिश, उम्मीद,
    इंतज़ार, मतलब, बकवास, बेकार, ग़ज़ब, अफ़सोस, क्षमा, माफ़, हज़ार, रुपये, थक, सो, सुना, देखा, लगी, लगा, theek, thik, sach, alvida,
    namaskar, badhai, mubarak, waah, shabash, yaar, bhai, shubh, aaj, kal, subah, shaam, raat, din, saal, samay, waqt,
    baje, der, jaldi, baad, pehle, hamesha, kabhi, chutti, khana, khaana, nashta, mausam, baarish, barish, garmi, sardi,
    bahar, daftar, kaam, dost, baat, samasya, dikkat, sawal, galti, haal, pata nahi, nahi pata, samajh, yaad, pasand,
    madad, chinta, bhook, bhookh, neend, paise, taiyar, khatam, shuru, kharab, khush, kamaal, chup, chalo, chalein,
    chalte, chal, aao, aa, aaya, jao, jana, ruko, baitho, karo, bolo, chhodo, kholo, milte, dhyan, aaram, maza, mazaa,
    pareshan, koshish, intezaar, matlab, bakwas, bekar, bekaar, afsos, maaf, lagi, laga,
    रद्द, रोको, रुक, हटाओ, मिटाओ, भूल, वापस, निकलो, दोबारा, सहायता, अगला, कैंसल, स्टॉप, डिलीट, हेल्प, radd, roko, ruk, hatao,
    mitao, bhool, wapas, vapas, niklo, dobara, sahayata, agla

slips:
  यह: ""
  है: ""
  नहीं: नहि, नहीँ
  क्या: ""
  yeh: yh
  hai: hae
  nahi: ""
  kya: kia

endings:
  verb: ेंगे, ेंगी, ूंगा, ूँगा, ूंगी, ूँगी, ेगा, ेगी, ोगे, िए, िये, इए, इये, ाते, रते, लते, enge, unga, ungi, oge, egi, iye

patterns:
  part: (<thing> | <pad> | <this> | <link> | <beside> | <posture> | <and> | <or> | <comma> | <without> | <yes>)
  # Hindi ends on its verb, so all that comes before the verb must be fit for a description.
  phrase: (?! <weak> <end>) (?= <part>* <thing>) <part>+
  # What is said of a thing elsewhere: "दरवाज़ा खुला है", "वह घर पर है".
  news: (मेरा | मेरी | मेरे | mera | meri) | <thing>{1,2} <state> <be> | (<this> | <thing>)? <thing> (<beside> | <link>)
      <article>? <be>
  description:
    - (?! <news>) <phrase> (<be> | (?<! <link> | <beside>) <end> | <relative>)
    - <this> <part>* <be>{1,2} (<pad> | <this> | <relative>)* <name>
  # True of a kind or of the surroundings, whatever is on the table. The habitual verb shows it: "केला पीला होता है".
  general:
    - (हर | सब | सभी | sab)? <thing>{2} <not>? (होता | होती | होते | hota | hoti | hote) <be>? $
    - <scenery> (<of> <color>)? <hedge>? <thing> <not>? <be>
  denial:
    - (?! <news>) <phrase> <not> (<be> | <end> | <comma> | <and> | <thing>)
    - <this>? <not> <phrase> <be>? <and>? <not>
    - <doubt> <relative>? <phrase> (<be> | होगा | होगी | hoga | hogi) (<tail> | <mark> | <and> | <this>)
  rebuttal: <no> | <sorry> | <this> (ग़लत | galat) <be>
  asking: (<opener> | <address> | <mark> | <request> | <relative>)*
  pointing: (<this> | <frame> | <of> | <link> | <article> | <hedge> | <and>)

  is_yes: <lead> ((<this>? <yes> <be>? | ठीक <be> | theek <be>) <lead>){1,4} (<this>? <be>)? <tail> | (जी | ji) $
  is_no: <lead> ((<this> | ऐसा)? <no> <be>? <lead>){1,4} <tail> | <lead> <doubt> <tail>
  is_identify:
    - <asking> <pointing>+ (<what> | <which>) <pointing>* <be>* <this>? <request>? <tail>
    - <asking> (<what> | <which>) <pointing>* <be>+ <pointing>+ <tail>
    - <asking> (<what> | <which>) <hedge>? (<color> | <shape>) <pointing>* <be>* <tail>
    - <asking> <this>? <thing>{1,2} (<of> (<color> | <shape>) (<what> | <which>) | <which> <hedge>? (<color> | <shape>))
      <pointing>* <be>* <tail>
  sought: (?= (<part> | <relative> | <not> | <be>)* <thing>) (<part> | <relative> | <not> | <be>)+
  is_find:
    - <asking> (<what> <you> <request>?)? <sought> (<where> | <fetch> | <which> <hedge>? <be> | (दो | do) $)
      (<be> | <posture> | <hedge> | <beside> | हो | ho)* (<tail> | <relative>)
    - <asking> (<where> <be>? | <fetch>) <sought> <tail>
    - <asking> <sought> <want> <tail>
    - <asking> <which> <phrase> <not>? <be> <tail>
    - <asking> <what> (यहाँ | yahan) <phrase> <be> <tail>
  is_ask:
    - <asking> <what> <phrase> <not>? (<be> | <end>)
    - <asking> <phrase> <not>? <be>* <comma>? (<what> | ना | na | न (?<= <be> .) | <or> <not>) <be>? <tail>
    - <asking> <phrase> <be> <or> <phrase> <be>? <tail>
  is_small_talk:
    - (?! .* <thing> | <lead> <this>) .* (<talk> | <person> | <you> | <thanks> | <opener> | <number>)
    - <lead> (चलो | chalo | <what> (हम | hum))

  or_phrase: <be>? <comma>? <or> <hedge>? <article>
  colored: (<word> (<frame> <of>)?)
  aside:
    - ^ <lead> [<address>] (?= <mark> | <this> | <what> | <request>)
    - <word> <link>? [दो | do] <stop>? $
    - <this> [<depiction>]
    # What the object is compared with, or only looks like.
    - "[<word>{1,2} <of>? <alike>] <hedge>? <color>"
    - <color> [<word>{1,2} <of>? <alike>] <hedge>? <be>
    - <word>{1,2} (से | se) <hedge>? <unlike>
    - <this> [<word>{1,2} (से | se)] <hedge>? (?! बना | बनी | भरा | भरी | bana | bani | <unlike>) <word> <be>
    - "[<word>{1,2} <of>? <alike>] <be>{1,2} <comma>? (लेकिन | मगर | पर | lekin | magar | par)"
    - "[<word>{1,2}] (लगता | लगती | दिखता | दिखती | lagta | lagti | dikhta | dikhti) <be>? <comma>? (लेकिन | मगर | lekin)"
    - <colored>? <backdrop> (<beside> | <link> | <of> (?! <frame>))
    - <backdrop> (<of> <frame>)? (<word> | <pad>){1,4} <be>
    # Nothing marks where the object's words end and its place begins, unless the object is named elsewhere.
    - (?<! <word>) <colored>? <word> <beside> (?= (<pad> | <posture> | <this>){0,4} <word>)
    - <word> (<be> | <relative> | <comma>){1,3} (<article> | <of>)? [<colored>? <word> <beside>]
    - <word>{2} [<colored> <word> <beside>]
    - <word> <beside>
  quality: "[<word>{1,2}] (?= <color> | <generic> | वाला | वाली | wala | wali) | <color> [<word>] <be>"
  denied: <word>{1,3} (<frame> | <of> | <hedge> | <link>){0,4}
  negation:
    - (न | ना | na) <hedge>? [<word>] (?= (<be> | <and> | <comma> | <frame> | <of>){0,4} (न | ना | na | <end>))
    - <without> [<word>]
    - <doubt> (<relative> | <this> | <pad>){0,5} [<denied> (<or> <denied>){0,4}]
    - "[<word>] <of> <without>"
    - "[<denied> (<or> <denied>){0,4}] (?! न) <not>"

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

conjunctions:
  and: "{} और {}"
  or: "{} या {}"
  not: "{} नहीं"

replies:
  learned: "धन्यवाद, मैंने सीख लिया: {words}।"
  corrected: "धन्यवाद, मैंने सुधार लिया: {words}।"
  yes: "हाँ, मेरे अनुमान से यह “{words}” है।"
  no: "नहीं, मेरे अनुमान से यह “{words}” नहीं है।"
  unsure: "मैं अभी पक्का नहीं कह सकता: {words}।"
  untaught: "मुझे अभी किसी ने यह नहीं सिखाया: {words}।"
  identified: "मैंने इसे यह कहना सीखा है: {words}।"
  unidentified: "मेरे पास इसके लिए अभी कोई शब्द नहीं है।"
  found: "मुझे मिल गया: {words} (सामने {count})।"
  not_found: "मुझे ऐसा कुछ नहीं दिख रहा: {words}।"
  question: "सीखने में मेरी मदद कीजिए: क्या यह भी {word} है?"
  noted: "धन्यवाद, मैंने याद रख लिया।"
  which_one: "मैं समझा नहीं कि आप किस वस्तु की बात कर रहे हैं। उस पर क्लिक कीजिए या उसे फिर से रखिए।"
  no_object: "आप जिस वस्तु की बात कर रहे हैं, वह मुझे नहीं दिख रही।"
  no_table: "मुझे सामने कोई मेज़ नहीं दिख रही।"
  no_camera: "मुझे कैमरे से कोई तस्वीर नहीं मिल रही।"
  learning_off: "मैं इस समय सीख नहीं रहा हूँ।"
  failed: "माफ़ कीजिए, मैं यह नहीं कर पाया।"
  affirm: "यह {word} है"
  deny: "यह {word} नहीं है"
