// The conversation: sentences, replies, and the robot's own questions.

import { awaitAnswer, choose, light, pointedId, subjectId } from "./attention.js";
import { byId, make, percent } from "./dom.js";
import { explanation } from "./examples.js";
import { call, forget, memory } from "./robot.js";

const KEPT_MESSAGES = 100;
const NOT_UNDERSTOOD = "I took that for small talk. Describe an object, ask about one, or tell me what to find.";
const NO_QUESTION = "I have nothing to ask about what is in view. Teach me a new word, or show me other things.";

const log = byId("log");
const sentence = byId("sentence");
let question = null;
let busy = false;
// `reply` carries all that the robot says, to this page too. What a response has shown is not shown twice.
let overheard = [];
let shown = [];
// A sentence whose answer never came may have been stored, so it is sent again under the same id.
let unanswered = null;

/** Show what the robot said to others, such as people who speak to it. */
export function overhear(replies) {
  overheard.push(...replies);
  if (busy) return;
  for (const text of overheard.splice(0)) {
    if (shown.includes(text)) shown.splice(shown.indexOf(text), 1);
    else add(make("div.message.robot.overheard", {}, make("small", {}, "To someone else"), make("p", {}, text)));
  }
}

/** Take the question away once the page marks another object, or a yes would be learned of the wrong one. */
export function dropStrayQuestion() {
  if (question && !busy && question.object_id !== subjectId()) showQuestion(null);
}

/** Do one exchange at a time, so that a second Enter does not teach a sentence twice. */
async function inTurn(exchange) {
  if (busy) return;
  busy = true;
  log.setAttribute("aria-busy", true);
  try {
    await exchange();
  } finally {
    busy = false;
    log.setAttribute("aria-busy", false);
  }
}

async function say(text) {
  if (!text) return;
  const fields = { text, language: byId("language").value, object_id: pointedId() };
  add(make("div.message.person", {}, make("p", { dir: "auto" }, text)));
  light([]);
  showQuestion(null);
  const response = await talk(fields, NOT_UNDERSTOOD);
  // A sentence that failed stays in the box, to be sent again after a click. An answer to "which one?" types over it.
  if (sentence.value.trim() === text) {
    if (response.ok) sentence.value = "";
    else if (response.ambiguous) sentence.select();
  }
  if (isReply(response) && response.reply) showObjects(response, fields.object_id);
}

/** A question back has the status AMBIGUOUS, since nothing was done yet, but it is no failure. */
const isReply = (response) => response.ok || response.ambiguous;

/** Light up what a reply is about, unless that is just the object that was pointed at, and mark it if it is one. */
function showObjects({ intent, object_ids: ids, ambiguous }, pointed) {
  const isOfTheTable = ["count", "list"].includes(intent);
  if (intent === "find" || isOfTheTable || ids.some((id) => id !== pointed)) light(ids);
  if (ids.length === 1 && !isOfTheTable) choose(ids[0]);
  else if (intent === "find") choose("");
  awaitAnswer(ambiguous);
}

async function talk(fields, whenSilent) {
  const id = unanswered ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  const response = await call("talk", { ...fields, speaker: byId("speaker").value.trim(), request_id: id });
  unanswered = response.status.code === "UNAVAILABLE" ? id : null;
  expectEcho(response.reply);
  if (!isReply(response)) addFailure(response);
  else if (!response.reply) addNote(whenSilent);
  else addReply(response);
  if (response.description_id || response.intent === "undo") memory.dispatchEvent(new Event("changed"));
  return response;
}

function addReply(response) {
  const message = make("div.message.robot", {}, make("p", { lang: response.language }, response.reply));
  if (response.verdict && !response.ambiguous) message.append(verdictOf(response));
  if (response.description_id) message.append(undoButton(response.description_id));
  add(message);
  if (response.words.length && response.object_ids.length === 1) {
    explanation(response.words, response.language, response.object_ids[0]).then((why) => {
      if (why) message.append(why);
      if (message === log.lastElementChild) reveal(message);
    });
  }
}

function verdictOf({ verdict, probability }) {
  const text = verdict === "unknown" ? "Not sure" : `${percent(verdict === "yes" ? probability : 1 - probability)} sure`;
  return make(`span.verdict.${verdict}`, {}, text);
}

function undoButton(descriptionId) {
  const button = make("button.undo", { type: "button" }, "Undo");
  button.addEventListener("click", async () => {
    const response = await forget({ description_id: descriptionId });
    if (!response.ok) return addFailure(response);
    button.parentElement.classList.add("undone");
    button.replaceWith(make("small", {}, "Undone"));
    log.focus({ preventScroll: true });
  });
  return button;
}

function addFailure({ reply, language, problem }) {
  const detail = make(reply ? "small" : "p", {}, problem);
  add(make("div.message.robot.failed", {}, reply && make("p", { lang: language }, reply), detail));
}

const addNote = (text) => add(make("div.message.robot", {}, make("p", {}, text)));

function add(message) {
  byId("steps")?.remove();
  log.append(message);
  while (log.children.length > KEPT_MESSAGES) log.firstElementChild.remove();
  reveal(message);
}

/** Scroll to the end, but never past the start of the message. */
function reveal(message) {
  log.scrollTop = message.offsetTop - 12;
}

function expectEcho(text) {
  if (text) shown = [...shown.slice(-5), text];
}

async function nextQuestion(skip = false) {
  const response = await call("next_question", { language: byId("language").value, skip });
  expectEcho(response.text);
  if (!response.ok) addFailure(response);
  else if (!response.text) addNote(NO_QUESTION);
  showQuestion(response.ok && response.text ? response : null);
}

function showQuestion(asked) {
  const card = byId("question");
  if (!asked && card.contains(document.activeElement)) byId("ask-me").focus({ preventScroll: true });
  question = asked;
  card.hidden = !asked;
  if (!asked) return;
  Object.assign(byId("question-text"), { textContent: asked.text, lang: asked.language });
  choose(asked.object_id);
  light([asked.object_id]);
  card.focus();
}

async function answer(text, label) {
  if (question.object_id !== subjectId()) return showQuestion(null);
  add(make("div.message.person", {}, make("small", { lang: question.language }, question.text), make("p", {}, label)));
  await talk({ text, language: "en", object_id: question.object_id }, "That question had lapsed, so I learned nothing.");
  await nextQuestion();
}

function onClick(id, exchange) {
  byId(id).addEventListener("click", () => inTurn(exchange));
}

onClick("ask-me", () => nextQuestion());
onClick("question-yes", () => answer("yes", "Yes"));
onClick("question-no", () => answer("no", "No"));
onClick("question-skip", () => nextQuestion(true));
onClick("question-close", () => {
  light([]);
  showQuestion(null);
});

byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => say(sentence.value.trim()));
});

for (const starter of byId("starters").children) {
  starter.addEventListener("click", () => {
    sentence.value = starter.value;
    if (starter.value.endsWith("?")) byId("composer").requestSubmit();
    else sentence.focus();
  });
}

new ResizeObserver(() => log.lastElementChild && reveal(log.lastElementChild)).observe(log);

// The starters are English, and would be misread as another language.
byId("language").addEventListener("change", (event) => {
  byId("starters").hidden = !["", "en"].includes(event.target.value);
});

// Another memory may have given the same ids to other descriptions.
memory.addEventListener("restarted", () => {
  for (const button of log.querySelectorAll(".undo")) button.remove();
  showQuestion(null);
});
