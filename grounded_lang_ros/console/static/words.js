// The vocabulary, and the sheet that shows how one word was learned.

import { byId, counted, languageName, make, percent, setList, setText } from "./dom.js";
import { exampleList } from "./examples.js";
import { call, followMemory, forget } from "./robot.js";

const KINDS = { color: "Colour", shape: "Shape", object: "Object", size: "Size", pattern: "Pattern", none: "No look yet" };
const WORDS_AT_A_TIME = 18;
const EXAMPLES_AT_A_TIME = 6;

const sheet = byId("word");
let words = [];
let shownCount = WORDS_AT_A_TIME;
let opened = null;

followMemory(async () => {
  const response = await call("words");
  if (!response.ok) return setText(byId("words-note"), response.problem);
  words = response.words.map((word) => ({ ...word, searched: folded([word.word, ...word.links].join(" ")) }));
  showWords();
});

// Accents are dropped, so that "platano" finds "plátano".
const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function showWords() {
  const wanted = folded(byId("word-filter").value.trim());
  const isExact = (word) => folded(word.word) === wanted;
  const fitting = words.filter((word) => word.searched.includes(wanted));
  if (wanted) fitting.sort((one, other) => isExact(other) - isExact(one));
  setList(byId("words"), fitting.slice(0, shownCount), wordTile);
  setText(byId("word-count"), words.length ? words.length.toLocaleString("en") : "");
  const whyNone = words.length ? "No word fits that search." : "None yet. Each word that you use will appear here.";
  setText(byId("words-note"), fitting.length ? "" : whyNone);
  byId("more-words").hidden = fitting.length <= shownCount;
  byId("word-filter").hidden = !words.length;
}

function wordTile(word) {
  const button = make(
    "button",
    { type: "button", onclick: () => openSheet(word) },
    make("strong", { lang: word.language }, word.word),
    kindBadge(word),
    make("small.links", {}, languageName(word.language), word.links.length && ` · same as ${word.links.join(", ")}`),
    reliabilityBar(word),
  );
  return make("li", {}, button);
}

const kindBadge = ({ kind, kind_is_guess: isGuess }) =>
  isGuess ? make("span.kind", {}, `${KINDS[kind]}?`) : make(`span.kind.${kind}`, {}, KINDS[kind]);

function reliabilityBar({ reliability }) {
  const bar = make("progress", { value: reliability, ariaHidden: "true" });
  return make("span.reliability", {}, bar, make("small", {}, `${percent(reliability)} reliable`));
}

function openSheet(word) {
  opened = word;
  Object.assign(byId("word-title"), { textContent: word.word, lang: word.language });
  byId("word-body").replaceChildren(facts(word));
  offerForgetting("Forget this word", "");
  sheet.showModal();
  showExamples(word, EXAMPLES_AT_A_TIME);
}

function facts(word) {
  const lines = [
    `${languageName(word.language)}, said ${counted(word.mentions, "time")}.`,
    word.links.length && `In other languages: ${word.links.join(", ")}.`,
    word.kind_is_guess && "What kind of word this is, is still a guess. Teach it on another thing, or say what it is.",
    word.kind === "none" && "So far, nothing that the robot can see tells which things have this word.",
  ];
  return make("div.facts", {}, kindBadge(word), reliabilityBar(word), make("p", {}, lines.filter(Boolean).join(" ")));
}

async function showExamples(word, limit) {
  const response = await call("examples", { word: word.word, language: word.language, limit: limit + 1 });
  if (word !== opened) return;
  if (!response.ok) return setText(byId("word-warning"), response.problem);
  const [positives, negatives] = [true, false].map((sign) => response.examples.filter((e) => e.positive === sign));
  const section = (title, examples, total) =>
    make(
      "section",
      {},
      make("h3", {}, title, make("q", { lang: word.language }, word.word), " ", make("span.count", {}, `${total}`)),
      examples.length ? exampleList(examples.slice(0, limit)) : make("p.note", {}, "None yet."),
    );
  const more = make("button", { type: "button", onclick: () => showExamples(word, limit * 2) }, "Show more examples");
  byId("word-body").replaceChildren(
    facts(word),
    section("Examples of ", positives, word.positives),
    section("Examples of what is not ", negatives, word.negatives),
    ...(Math.max(positives.length, negatives.length) > limit ? [more] : []),
  );
  if (limit > EXAMPLES_AT_A_TIME) (more.isConnected ? more : byId("word-forget")).focus({ preventScroll: true });
}

function offerForgetting(label, warning) {
  setText(byId("word-forget"), label);
  setText(byId("word-warning"), warning);
  byId("word-forget").value = warning ? "confirm" : "";
}

byId("word-forget").addEventListener("click", async (event) => {
  if (!byId("word-forget").value) return offerForgetting("Yes, forget it", "This cannot be undone.");
  if (event.detail > 1) return; // the second half of a double click confirms nothing
  const response = await forget({ word: opened.word, language: opened.language });
  if (response.ok) sheet.close();
  else setText(byId("word-warning"), response.problem);
});

byId("word-close").addEventListener("click", () => sheet.close());
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

byId("word-filter").addEventListener("input", () => {
  shownCount = WORDS_AT_A_TIME;
  showWords();
});

byId("more-words").addEventListener("click", () => {
  const firstNew = shownCount;
  shownCount += WORDS_AT_A_TIME;
  showWords();
  byId("words").children[firstNew].firstElementChild.focus();
});
