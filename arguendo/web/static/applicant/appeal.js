// Making an appeal, adding to it while it is open, and reading the ruling.

import { attachments, ruling } from "../appeals.js";
import { announce, button, card, dialog, el, field, fill, focus, form } from "../dom.js";
import { day, list, moment, number, say, t } from "../phrases.js";

const POLL = 30_000; // milliseconds between looks at an open appeal
const words = t.appeal;

export function appeal(session, site, signal) {
  const body = el("div.stack");
  const element = card(words.title, body);
  let shown, status;
  session.watch(({ appeals }) => {
    const latest = JSON.stringify(appeals);
    if (latest === shown) return;
    const focused = element.contains(document.activeElement);
    const before = status;
    status = appeals.at(-1)?.status;
    if (shown && status !== before) announce(t.status[status]);
    shown = latest;
    fill(
      body,
      appeals.toReversed().map((each) => lodged(session, site, each)),
    );
    if (!appeals.length) fill(body, invitation(session, site));
    if (focused) focus(element.firstChild);
  });
  poll(session, signal);
  return element;
}

function poll(session, signal) {
  const look = () => document.hidden || session.catchUp();
  const waiting = () => session.state.appeals.some((each) => !each.ruling);
  const timer = setInterval(() => waiting() && look(), POLL);
  // The person may have said more, or appealed, in another tab or on another device.
  document.addEventListener("visibilitychange", look, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** A button that opens a form in a dialog, where an update of the page can't disturb it. */
function asking(session, label, style, fields, send) {
  const open = () => {
    const submit = async (values) => {
      await send(values);
      element.close();
      announce(words.sent_on);
      session.catchUp();
    };
    const element = dialog(label, form(submit, fields()));
    element.querySelector("input, textarea").focus();
  };
  return button(label, open, style);
}

function invitation(session, site) {
  const fields = () => [
    el("p", say(words.what_happens, { count: site.appeal_days })),
    field(words.circumstance, el("textarea", { name: "words", rows: 3 }), words.circumstance_hint),
    el("button.primary", words.send),
  ];
  const send = ({ words }) => {
    const point = { kind: "object", ground: "circumstance", words: words.trim() };
    return session.play(...(point.words ? [point] : []), { kind: "appeal" });
  };
  return [el("p.hint", words.invitation), asking(session, words.begin, "", fields, send)];
}

function lodged(session, site, appeal) {
  const { reference, lodged, due, overdue, contact } = appeal;
  const path = `/appeals/${reference}`;
  const sent = say(words.sent, { reference, day: day(lodged) });
  const waiting = el(
    "div.notice.open",
    el("h3", t.status[appeal.status]),
    el("p", say(overdue ? words.overdue : words.due, { day: day(due) })),
    el("p", session.state.reference ? words.return_by_link : words.return_here),
  );
  return [
    appeal.ruling ? ruling(appeal.ruling) : waiting,
    el("p.hint", sent, contact && [" ", say(words.contact_given, { contact })]),
    thread(appeal.history),
    attachments(session.api, path, appeal.attachments),
    !appeal.ruling &&
      el(
        "div.row",
        message(session, path, appeal),
        appeal.attachments.length < site.attachments.count &&
          attach(session, path, site.attachments),
        contactDetails(session, path, contact),
      ),
  ];
}

function thread(history) {
  const item = ({ kind, by, at, text, upheld }) => {
    const phrase = words.history[kind.replace("appeal.", "")];
    const heading = phrase && say(phrase[upheld] ?? phrase, { by, time: moment(at) });
    return phrase && el("li", el("p.hint", heading), el("p.verbatim", text));
  };
  const items = history.map(item).filter(Boolean);
  return items.length ? el("ol.timeline", items) : null;
}

function message(session, path, { status, history }) {
  const question =
    status === "waiting" && history.findLast(({ kind }) => kind === "appeal.question");
  const fields = () => [
    field(words.message, el("textarea", { name: "text", rows: 4, required: true }), question?.text),
    el("button.primary", words.send_message),
  ];
  const send = (values) => session.api.post(`${path}/messages`, values);
  return question
    ? asking(session, words.answer, "primary", fields, send)
    : asking(session, words.write, "", fields, send);
}

function attach(session, path, { types, bytes }) {
  const hint = say(words.attach_hint, {
    types: list(
      types.map((type) => type.split("/")[1].toUpperCase()),
      "disjunction",
    ),
    megabytes: number(Math.floor(bytes / 1e5) / 10),
  });
  const fields = () => [
    field(
      words.file,
      el("input", { type: "file", name: "file", accept: types.join(), required: true }),
      hint,
    ),
    el("button.primary", words.upload),
  ];
  const send = ({ file }) => {
    const body = new FormData();
    body.set("file", file);
    return session.api.post(`${path}/attachments`, body);
  };
  return asking(session, words.attach, "", fields, send);
}

function contactDetails(session, path, contact) {
  const fields = () => [
    field(
      words.contact,
      el("input", { name: "contact", value: contact, autocomplete: "email", required: true }),
      words.contact_hint,
    ),
    el("button.primary", words.save),
  ];
  const send = (values) => session.api.put(`${path}/contact`, values);
  return asking(session, contact ? words.contact_change : words.contact_leave, "", fields, send);
}
