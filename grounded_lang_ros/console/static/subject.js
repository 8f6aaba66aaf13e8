// The line above the text box that shows which object the next sentence is about.

import { inView, subjectId } from "./attention.js";
import { byId, labelText, setText } from "./dom.js";
import { drawCrop } from "./picture.js";

export function showSubject() {
  const object = inView().get(subjectId());
  const [title, detail] = object ? describe(object) : whyNone();
  byId("subject").classList.toggle("chosen", Boolean(object));
  setText(byId("subject-title"), title);
  setText(byId("subject-detail"), detail);
  drawCrop(byId("subject-picture"), object?.roi ?? [0, 0, 0, 0]);
}

function describe({ labels }) {
  const guesses = labels.map(labelText).join(" · ");
  return ["Talking about this one", guesses || "The robot has no word for it yet"];
}

function whyNone() {
  if (subjectId()) return ["That object is out of view", "Put it back, or pick another"];
  return ["No object picked", inView().size ? "Click one in the picture" : "None is in view"];
}
