// Building blocks of every page. A string is only ever set as text, never parsed as markup.

import { t } from "./phrases.js";

/**
 * el("p.hint", {hidden: true, onclick}, "text", child, [more]). The attributes may be left out.
 * Attributes and children that are null, undefined or false are skipped.
 */
export function el(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (present(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

const present = (value) => value !== null && value !== undefined && value !== false;

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

// A reply is quicker than a double click or a held key, whose second press would land on whatever
// took the button's place: the next alert's "True alarm", or the "Yes" that sends an appeal.
function pressOnce(event) {
  const again = event.type === "click" ? event.detail > 1 : event.repeat && event.key === "Enter";
  if (!again || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", pressOnce, true);
addEventListener("keydown", pressOnce, true);

let ids = 0;
export const newId = () => `id-${++ids}`;

/** Has a screen reader say something, without moving the focus. */
export function announce(text) {
  fill(document.getElementById("announcer"), el("p", text));
}

/** Focuses something that is not a control, such as the heading of what has just appeared. */
export function focus(element) {
  element.tabIndex = -1;
  element.focus();
}

/** Shows a new view, and takes the focus to its heading as a page load would. */
export function show(view) {
  const main = document.getElementById("main");
  // After the Back button, a dialog would still act on the view that was left.
  for (const each of document.querySelectorAll("dialog")) each.close();
  const first = !main.querySelector("h1");
  const heading = fill(main, view).querySelector("h1");
  document.title = `${heading.textContent} · ${document.querySelector(".brand").innerText}`;
  if (!first) focus(heading);
  scrollTo(0, 0);
}

export const button = (label, onclick, style = "", attributes = {}) =>
  el(`button${style && "."}${style}`, { type: "button", onclick, ...attributes }, label);

export const badge = (text, tone = "plain") => el(`span.badge.${tone}`, text);

export function card(title, ...children) {
  const heading = el("h2", { id: newId() }, title);
  return el("section.card", { "aria-labelledby": heading.id }, heading, children);
}

export function field(label, control, hint) {
  control.id ||= newId();
  const note = hint ? el("p.hint", { id: newId() }, hint) : null;
  if (note) control.setAttribute("aria-describedby", note.id);
  return el("div.field", el("label", { for: control.id }, label), note, control);
}

export const facts = (rows) =>
  el(
    "dl.facts",
    rows.map(({ label, value }) => el("div", el("dt", label), el("dd", value))),
  );

/** On a narrow screen each row becomes a block, and its cells carry their own headings. */
export function table(headings, rows) {
  const cell = (content, column) =>
    column
      ? el("td", { "data-heading": headings[column] }, content)
      : el("th", { scope: "row" }, content);
  return el(
    "table",
    el(
      "thead",
      el(
        "tr",
        headings.map((heading) => el("th", { scope: "col" }, heading)),
      ),
    ),
    el(
      "tbody",
      rows.map((row) => el("tr", row.map(cell))),
    ),
  );
}

/** An element that runs one task at a time with `.attempt(task)`, and says why one failed. */
export function trouble() {
  const alert = el("p.trouble", { role: "alert" });
  let busy = false;
  alert.attempt = async (task) => {
    if (busy) return;
    busy = true;
    fill(alert);
    try {
      await task();
    } catch (error) {
      // It may be far from what was pressed, which would then seem to do nothing.
      fill(alert, error.message).scrollIntoView({ block: "nearest" });
      if (error.status === undefined) reportError(error);
    } finally {
      busy = false;
    }
  };
  return alert;
}

/** `submit` gets the form's values, with the name and value of the button that was pressed. */
export function form(submit, ...children) {
  const alert = trouble();
  const element = el("form.stack", children, alert);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = Object.fromEntries(new FormData(element, event.submitter));
    alert.attempt(() => submit(values, element));
  });
  return element;
}

/** Opens a modal dialog, which is removed once it closes. */
export function dialog(title, ...children) {
  const heading = el("h2", { id: newId() }, title);
  const close = button(t.page.close, () => element.close(), "quiet");
  const element = el(
    "dialog",
    { "aria-labelledby": heading.id, onclose: () => element.remove() },
    el("div.stack", el("div.spread", heading, close), children),
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/** Asks before doing what can't be undone. */
export function confirm(title, warning, label, act) {
  const agree = async () => {
    await act();
    element.close();
  };
  const element = dialog(title, form(agree, el("p", warning), el("button.primary", label)));
}
