// What has been taught, a page at a time, with undo.

import { byId, make, setList, setText } from "./dom.js";
import { thumbnail } from "./examples.js";
import { call, followMemory, forget } from "./robot.js";

const PAGE_LENGTH = 8;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

let page = 1;
let lastPage = 1;

async function load() {
  const asked = page;
  const response = await call("descriptions", { limit: PAGE_LENGTH, offset: (asked - 1) * PAGE_LENGTH });
  if (asked !== page) return;
  if (!response.ok) return setText(byId("history-note"), response.problem);
  lastPage = Math.max(1, Math.ceil(response.total / PAGE_LENGTH));
  if (page > lastPage) return turnTo(lastPage);
  setList(byId("history"), response.descriptions, row);
  setText(byId("history-count"), response.total ? response.total.toLocaleString("en") : "");
  setText(byId("history-note"), response.total ? "" : "Nothing yet. Whatever you teach can be undone here.");
  setText(byId("history-last"), lastPage.toLocaleString("en"));
  byId("history-pages").hidden = lastPage === 1;
  byId("newer").ariaDisabled = page === 1;
  byId("older").ariaDisabled = page === lastPage;
}

function turnTo(wanted) {
  page = Math.max(1, Math.min(Math.round(wanted) || 1, lastPage));
  byId("history-page").value = page;
  return load();
}

function row({ id, object_id, text, language, speaker, time, struck }) {
  const details = [speaker, WHEN.format(time.sec * 1000), struck.length && `forgotten: ${struck.join(", ")}`];
  const said = make("p", { lang: language, dir: "auto" }, text);
  const note = make("small", {}, details.filter(Boolean).join(" · "));
  const undo = make("button.undo", { type: "button", ariaLabel: `Undo: ${text}` }, "Undo");
  undo.addEventListener("click", async (event) => {
    if (event.detail > 1) return; // a double click would also undo the row that moves up
    const response = await forget({ description_id: id });
    if (response.ok) byId("history-title").focus({ preventScroll: true });
    else note.replaceChildren(make("strong", { role: "alert" }, response.problem));
  });
  return make("li", {}, thumbnail(object_id), make("div", {}, said, note), undo);
}

followMemory(load);
byId("newer").addEventListener("click", () => turnTo(page - 1));
byId("older").addEventListener("click", () => turnTo(page + 1));
byId("history-page").addEventListener("change", (event) => turnTo(event.target.valueAsNumber));
