// The live picture, with an outline and a tag for each object.

import { choose, inView, isLit, pick, see, subjectId } from "./attention.js";
import { asSentence, byId, labelText, make, setList, setText } from "./dom.js";
import { frameSize, showPicture } from "./picture.js";
import { call } from "./robot.js";
import { showSubject } from "./subject.js";

const DIAGNOSES = { NO_TABLE: "The robot cannot find the table", STALE_FRAME: "The camera has stopped" };
// Outlines shiver with the sensor's noise, and a tag that followed them would be hard to read and to hit.
const STEADY_PX = 6;
const TAG_GAP_PX = 3;

const stage = byId("stage");
const drawn = new Map();

export const wantedSource = () => byId("source").value;

export function showFrame(state, picture) {
  showPicture(picture, state.size);
  see(state.objects, state.this_id);
  drawObjects();
  stage.classList.toggle("blank", !state.has_picture);
  showDiagnosis(...diagnose(state));
  byId("new-table").hidden = !state.can_lay_table;
  byId("source").hidden = state.sources.length < 2;
  setList(byId("source"), state.sources, (source) => make("option", { selected: source === state.source }, source));
}

export function showLost() {
  see([], "");
  drawObjects();
  stage.classList.add("blank");
  showDiagnosis("The robot cannot be reached", "The page reconnects by itself when the robot is back.");
}

function diagnose({ diagnosis, has_picture, size, objects }) {
  if (diagnosis) return [DIAGNOSES[diagnosis.code] ?? "No picture from the camera", asSentence(diagnosis.message)];
  if (!has_picture && !size) return ["Looking for the camera…"];
  return size && !objects.length ? ["The table is empty", "Put something in front of the camera."] : [];
}

function showDiagnosis(title = "", detail = "") {
  byId("diagnosis").hidden = !title;
  setText(byId("diagnosis-title"), title);
  setText(byId("diagnosis-detail"), detail);
}

function drawObjects() {
  byId("outlines").setAttribute("viewBox", `0 0 ${frameSize.join(" ")}`);
  for (const [id, { outline, tag }] of drawn) {
    if (inView().has(id)) continue;
    outline.remove();
    tag.remove();
    drawn.delete(id);
  }
  for (const object of [...inView().values()].sort((one, other) => one.roi[0] - other.roi[0])) {
    if (!drawn.has(object.id)) drawn.set(object.id, addObject(object));
    updateObject(drawn.get(object.id), object);
  }
  shadeAllButLit();
  placeTags();
}

function shadeAllButLit() {
  const holes = [...inView().values()].filter(({ id }) => isLit(id)).map(({ outline }) => `M${outline.join(" ")}Z`);
  byId("shade").setAttribute("d", holes.length ? `M0 0H${frameSize[0]}V${frameSize[1]}H0Z${holes.join("")}` : "");
}

function addObject({ id, roi }) {
  const outline = document.createElementNS("http://www.w3.org/2000/svg", "polygon");
  const tag = make("button.tag", { type: "button", value: id });
  for (const element of [outline, tag]) element.addEventListener("click", (event) => onPick(id, event));
  byId("outlines").append(outline);
  byId("tags").append(tag);
  return { outline, tag, roi };
}

function updateObject(parts, { id, roi, outline, caption, labels }) {
  if (roi.some((length, side) => Math.abs(length - parts.roi[side]) > STEADY_PX)) parts.roi = roi;
  parts.outline.setAttribute("points", outline.join(" "));
  setText(parts.tag, caption || "?");
  parts.tag.lang = labels[0]?.language ?? "";
  parts.tag.title = labels.map(labelText).join(", ");
  const isGeneral = labels.some(({ word, general }) => general && ` ${caption} `.includes(` ${word} `));
  parts.tag.classList.toggle("general", isGeneral);
  const name = `${caption || "Unnamed object"}${isGeneral ? ", by general knowledge" : ""}`;
  parts.tag.setAttribute("aria-label", `${name}, ${placeOf(parts.roi)}`);
  parts.tag.setAttribute("aria-pressed", id === subjectId());
  for (const element of [parts.outline, parts.tag]) {
    element.classList.toggle("chosen", id === subjectId());
    element.classList.toggle("lit", isLit(id));
  }
}

function placeOf([x, y, width, height]) {
  const third = (position, whole) => Math.min(2, Math.floor((3 * position) / whole));
  const row = ["top", "middle", "bottom"][third(y + height / 2, frameSize[1])];
  return `${row} ${["left", "centre", "right"][third(x + width / 2, frameSize[0])]}`;
}

/** Put each tag above its object or, where that would hide a tag or another object, beside it. */
function placeTags() {
  const room = { width: stage.clientWidth, height: stage.clientHeight };
  const scale = room.width / frameSize[0];
  const all = [...drawn.values()].map(({ tag, roi }) => {
    const [x, y, width, height] = roi.map((length) => length * scale);
    return { tag, object: { x, y, width, height }, width: tag.offsetWidth, height: tag.offsetHeight };
  });
  const taken = [];
  for (const { tag, object, width, height } of all) {
    const places = placesAround(object, width, height).map(([x, y]) => ({
      x: clamp(x, room.width - width),
      y: clamp(y, room.height - height),
      width,
      height,
    }));
    const others = all.map((other) => other.object).filter((other) => other !== object);
    const cost = (place) => 8 * covered(place, taken) + 4 * covered(place, others) + covered(place, [object]);
    const best = places.reduce((first, next) => (cost(next) < cost(first) ? next : first));
    taken.push(best);
    tag.style.translate = `${Math.round(best.x)}px ${Math.round(best.y)}px`;
  }
}

/** Return where a tag's corner may go, best first: above, below, left, right, and on the object. */
function placesAround(object, width, height) {
  const [x, y] = [object.x + (object.width - width) / 2, object.y + (object.height - height) / 2];
  return [
    [x, object.y - height - TAG_GAP_PX],
    [x, object.y + object.height + TAG_GAP_PX],
    [object.x - width - TAG_GAP_PX, y],
    [object.x + object.width + TAG_GAP_PX, y],
    [x, y],
  ];
}

const clamp = (value, most) => Math.max(0, Math.min(value, most));

function covered(box, others) {
  const shared = (other, at, size) =>
    Math.max(0, Math.min(box[at] + box[size], other[at] + other[size]) - Math.max(box[at], other[at]));
  return others.reduce((sum, other) => sum + shared(other, "x", "width") * shared(other, "y", "height"), 0);
}

function onPick(id, event) {
  pick(id);
  drawObjects();
  showSubject();
  // On a phone, the keyboard would spring up and hide the picture.
  if (event.pointerType !== "touch") byId("sentence").focus({ preventScroll: true });
}

byId("tags").addEventListener("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const tags = [...drawn.values()].sort((one, other) => one.roi[0] - other.roi[0]).map(({ tag }) => tag);
  tags.at((tags.indexOf(event.target) + step) % tags.length).focus();
});

byId("new-table").addEventListener("click", () => {
  choose("");
  call("new_table");
});
