// Which objects are in view, which of them is "this", and which are lit up.

import { byId } from "./dom.js";
import { call } from "./robot.js";

// A hand may hide the chosen object for this long.
const HIDDEN_MS = 2000;
// The robot's idea of "this" takes a few frames to follow a click.
const ECHO_MS = 1500;
const LIT_MS = 8000;

let objects = new Map();
let robotsThis = "";
let chosen = { id: "", at: 0, seenAt: 0 };
let lit = { ids: [], at: 0 };
let awaitsAnswer = false;

export const inView = () => objects;

/** The object that a sentence would be about. It is always the one that the page marks. */
export const subjectId = () => chosen.id || robotsThis;

/** The object that a sentence points at. In answer to "which one?", a mark from before the question is no pointing. */
export const pointedId = () => (awaitsAnswer && subjectId() === robotsThis ? "" : subjectId());

export function awaitAnswer(isAsked) {
  awaitsAnswer = isAsked;
  if (isAsked) choose("");
}

export const isLit = (id) => lit.ids.includes(id) && performance.now() - lit.at < LIT_MS;

export function see(seen, thisId) {
  const now = performance.now();
  objects = new Map(seen.map((object) => [object.id, object]));
  if (objects.has(chosen.id)) chosen.seenAt = now;
  // Putting a thing down makes it "this", but not under the hands of somebody who is typing about another.
  const isTyping = byId("sentence").value !== "";
  const movedOn = thisId && thisId !== robotsThis && now - chosen.at > ECHO_MS;
  if (!isTyping && (movedOn || now - chosen.seenAt > HIDDEN_MS)) choose("");
  if (isTyping && !chosen.id) choose(robotsThis);
  robotsThis = thisId;
}

export function choose(id) {
  const now = performance.now();
  chosen = { id, at: now, seenAt: now };
}

/** Choose an object for the robot too, so that a spoken "this" means it as well. */
export function pick(id) {
  awaitsAnswer = false;
  choose(id);
  light([]);
  call("point", { object_id: id });
}

export function light(ids) {
  lit = { ids, at: performance.now() };
}
