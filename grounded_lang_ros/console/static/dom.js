// Every element is made here, from text nodes and never from markup, so what people type stays text.

export const byId = (id) => document.getElementById(id);

/** Make an element, as in `make("p.note", { lang: "es" }, "hola")`. Children that are empty are left out. */
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

/** Leave text that is already right alone, or a screen reader would read it out at every frame. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Show one child for each item. An unchanged item keeps its element, and with it the keyboard's focus. */
export function setList(list, items, makeChild) {
  const keys = items.map((item) => JSON.stringify(item));
  const old = new Map([...list.children].map((child) => [child.dataset.key, child]));
  for (const [key, child] of old) if (!keys.includes(key)) child.remove();
  items.forEach((item, place) => {
    const child = old.get(keys[place]) ?? makeChild(item);
    child.dataset.key = keys[place];
    if (list.children[place] !== child) list.insertBefore(child, list.children[place] ?? null);
  });
}

export const percent = (share) => `${Math.round(share * 100)}%`;
export const labelText = ({ word, probability, general }) =>
  `${word} ${percent(probability)}${general ? " (general knowledge)" : ""}`;
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Turn a status message, which is written to follow "error:", into a sentence. */
export const asSentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/(?<![.?!])$/, ".");

/** Name a language in itself: "es" is "español". */
export function languageName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code);
  } catch {
    return code; // a data file may have a name that is no language tag
  }
}
