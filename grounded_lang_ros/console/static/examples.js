// Taught objects as thumbnails: those that a word was learned from, and those behind an answer.

import { make } from "./dom.js";
import { call } from "./robot.js";

const EXPLAINED_WORDS = 3;
const WEIGHTIEST = 3;

export function thumbnail(objectId) {
  const src = `picture?${new URLSearchParams({ object_id: objectId })}`;
  return make("img.thumbnail", { loading: "lazy", alt: "", src });
}

export function exampleList(examples) {
  const item = ({ object_id, positive, reason }) =>
    make(
      `li.${positive ? "positive" : "negative"}`,
      {},
      object_id ? thumbnail(object_id) : make("span.thumbnail.general", { ariaHidden: true }, "✦"),
      make("span.sign", { role: "img", ariaLabel: positive ? "For" : "Against" }, positive ? "✓" : "✕"),
      make("small", {}, reason),
    );
  return make("ul.examples", {}, ...examples.map(item));
}

/** Return the taught objects that weighed most in an answer about an object, or null if none did. */
export async function explanation(words, language, objectId) {
  const parts = [];
  for (const word of words.slice(0, EXPLAINED_WORDS)) {
    const fields = { word, object_id: objectId, limit: WEIGHTIEST };
    let response = await call("examples", { ...fields, language });
    // A sentence may borrow a word from another language.
    if (response.status.code === "BAD_REQUEST") response = await call("examples", fields);
    if (!response.examples?.length) continue;
    const shown = response.examples.slice(0, WEIGHTIEST);
    const sides = [shown.some((one) => one.positive) && "for", shown.some((one) => !one.positive) && "against"];
    const lead = `What weighed most ${sides.filter(Boolean).join(" and ")} `;
    parts.push(make("h3", {}, lead, make("q", { lang: language }, word)), exampleList(shown));
  }
  return parts.length ? make("details.why", { open: words.length === 1 }, make("summary", {}, "Why?"), ...parts) : null;
}
