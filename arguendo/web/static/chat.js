// The chat: what has been said, suggestions for what to say next, and a line to type in.

import { announce, button, el, fill, focus, newId, trouble } from "./dom.js";
import { say, t } from "./phrases.js";
import { figure } from "./pictures.js";
import { microphone } from "./voice/microphone.js";

/** Controls beside the Send button. Each is made by a function of the session. */
const TOOLS = [microphone];

/** The number of questions left is shown from this many down. */
const FEW = 10;

/** A `preface` stands above the first reply. */
export function chat(session, preface) {
  const alert = trouble();
  const take = (body) => alert.attempt(() => session.take(body));
  const line = composer(session, alert);
  const prompt = el(
    "div.prompt",
    alert,
    suggestions(session, take),
    line,
    shortcuts(session, take),
  );
  const notice = el("p.notice", { role: "status" });
  session.watch(({ closed }) => {
    if (!closed || notice.textContent === closed) return;
    const focused = prompt.contains(document.activeElement);
    fill(prompt, fill(notice, closed));
    if (focused) focus(notice);
  });
  return el("div.chat", log(session, preface), prompt);
}

/** One turn in words: the person's, then the reply. */
export function exchange({ said, text, correct }) {
  const tone = { true: ".good", false: ".bad" }[correct] ?? "";
  return el(
    "li.turn",
    said ? el("p.said.verbatim", el("span.unseen", t.chat.said), said) : null,
    el(`div.reply${tone}`, el("p.verbatim", el("span.unseen", t.chat.replied), indented(text))),
  );
}

/** A line that wraps keeps its indent, or the levels of a tree would blur on a phone. */
function indented(text) {
  if (!/^ /m.test(text)) return text;
  return text.split(/^/m).map((line) => {
    const element = el("span.line", line.trimStart() || line);
    element.style.setProperty("--indent", /^ */.exec(line)[0].length);
    return element;
  });
}

function log(session, preface) {
  const turns = el("ol.turns", exchange({ text: session.state.greeting }));
  const waiting = el("div.turn", { hidden: true });
  const element = el(
    "section.log",
    { tabindex: 0, "aria-label": t.chat.log },
    preface,
    turns,
    waiting,
  );
  const items = new Map();
  const reveal = (item) => item.scrollIntoView({ block: "nearest" });
  const add = (turn) => {
    if (items.has(turn.number)) return;
    const item = exchange(turn);
    items.set(turn.number, item);
    const later = [...items.keys()].filter((number) => number > turn.number); // from another tab
    turns.insertBefore(item, items.get(Math.min(...later)) ?? null);
    // A long conversation, when resumed, fetches only the pictures that are scrolled to.
    whenSeen(item, async () => {
      const path = `/turns/${turn.number}/pictures`;
      const pictures = await session.api.get(path).catch(() => []); // the words stand without them
      // Pictures arrive in any order, and an earlier turn's must not push the last out of sight.
      const last = turns.lastChild;
      const following = last.getBoundingClientRect().top < element.getBoundingClientRect().bottom;
      item.querySelector(".reply").append(...pictures.map(figure));
      if (following || item === last) reveal(last);
    });
  };
  session.watch((state) => {
    const last = turns.lastChild;
    state.turns.forEach(add);
    if (turns.lastChild !== last) reveal(turns.lastChild);
  });
  session.on("sending", ({ text }) => {
    fill(waiting, text && el("p.said", text), el("p.hint", t.chat.thinking)).hidden = false;
    reveal(waiting);
  });
  session.on("aside", (turn) => {
    reveal(turns.appendChild(exchange(turn)));
    announce(turn.text);
  });
  session.on("unsent", () => (waiting.hidden = true));
  session.on("turn", (turn) => {
    waiting.hidden = true;
    add(turn);
    reveal(items.get(turn.number));
    announce(turn.text);
  });
  whenSeen(element, () => session.state.turns.length && reveal(turns.lastChild));
  return element;
}

function whenSeen(element, act) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    act();
  });
  observer.observe(element);
}

function suggestions(session, take) {
  const group = el("div.suggestions", { role: "group", "aria-label": t.chat.suggestions });
  let offered;
  const offer = ({ suggestions }) => {
    if (offered === JSON.stringify(suggestions)) return;
    offered = JSON.stringify(suggestions);
    const focused = group.contains(document.activeElement);
    fill(
      group,
      suggestions.map((text) => button(text, () => take({ text }))),
    );
    group.scrollLeft = 0;
    if (focused) group.firstChild?.focus({ preventScroll: true });
  };
  session.watch(offer);
  session.on("turn", offer);
  return group;
}

function composer(session, alert) {
  const input = el("input", {
    id: newId(),
    placeholder: t.chat.placeholder,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const send = async (text) => {
    input.value = "";
    await session.take({ text }).catch((error) => {
      input.value ||= text;
      throw error;
    });
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (input.value.trim()) alert.attempt(() => send(input.value.trim()));
  };
  return el(
    "form.composer",
    { onsubmit },
    el("label.unseen", { for: input.id }, t.chat.message),
    input,
    TOOLS.map((tool) => tool(session)),
    el("button.primary", t.chat.send),
  );
}

function shortcuts(session, take) {
  const left = el("span.hint");
  session.watch(({ budget }) =>
    fill(left, budget !== null && budget <= FEW && say(t.chat.budget, { count: budget })),
  );
  const shortcut = (kind) => button(t.chat[kind], () => take({ moves: [{ kind }] }), "quiet");
  const kinds = session.state.explained ? ["undo", "quiz", "help"] : ["undo", "help"];
  return el("div.row.shortcuts", kinds.map(shortcut), left);
}
