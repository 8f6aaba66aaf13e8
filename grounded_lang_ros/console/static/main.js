// Joins the page's parts to the live feed.

import { byId, languageName, make, setText } from "./dom.js";
import "./history.js";
import { memory, watch } from "./robot.js";
import { showFrame, showLost, wantedSource } from "./stage.js";
import { showSubject } from "./subject.js";
import { dropStrayQuestion, overhear } from "./talk.js";
import "./words.js";

const BLIND_REFRESH_MS = 10000;

let learnerIsThere = false;
let revision = null;

function onFrame(state, picture) {
  showFrame(state, picture);
  showSubject();
  dropStrayQuestion();
  overhear(state.replies);
  // The memory's revision comes with the camera's frames. Without them, the clock has to say when to look again.
  followLearner(!state.missing.includes("learner"), state.revision ?? Math.floor(Date.now() / BLIND_REFRESH_MS));
  if (!state.missing.length) showConnection("live", state.has_picture ? "Live" : "Connected");
  else if (state.settling) showConnection("", "Connecting");
  else {
    const nodes = `${state.missing.join(" and ")} ${state.missing.length > 1 ? "nodes are" : "node is"}`;
    showConnection("down", "Waiting", `The ${nodes} not running. The page carries on by itself when that changes.`);
  }
}

function onLost() {
  showLost();
  showSubject();
  followLearner(false, null);
  showConnection("down", "Reconnecting");
}

function followLearner(isThere, newRevision) {
  if (learnerIsThere && !isThere) memory.dispatchEvent(new Event("restarted"));
  if (isThere && (!learnerIsThere || newRevision !== revision)) memory.dispatchEvent(new Event("changed"));
  [learnerIsThere, revision] = [isThere, newRevision];
}

function showConnection(look, text, outage = "") {
  byId("connection").className = `connection ${look}`;
  setText(byId("connection"), text);
  setText(byId("outage"), outage);
  byId("outage").hidden = !outage;
}

async function loadPreferences() {
  const codes = await (await fetch("api/languages")).json();
  byId("language").append(...codes.map((code) => make("option", { value: code, lang: code }, languageName(code))));
  for (const field of [byId("speaker"), byId("language")]) {
    field.value = localStorage.getItem(field.id) ?? "";
    field.dispatchEvent(new Event("change"));
    field.addEventListener("change", () => localStorage.setItem(field.id, field.value));
  }
}

history.replaceState(null, "", location.pathname); // the address may still hold a token
watch({ source: wantedSource, onFrame, onLost });
loadPreferences();
