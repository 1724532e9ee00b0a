// One appeal: what was argued on one side, and on the other the record and the ruling.

import { attachments, ruling } from "../appeals.js";
import { exchange } from "../chat.js";
import {
  announce,
  badge,
  button,
  card,
  confirm,
  el,
  facts,
  field,
  fill,
  focus,
  form,
  trouble,
} from "../dom.js";
import { day, list, moment, say, t } from "../phrases.js";
import { figure } from "../pictures.js";
import { caseName, overdueBadge, statusBadge, verdictBadge } from "./appeals.js";
import { points } from "./points.js";
import { questioning } from "./questioning.js";

const words = t.appeal;

export async function appeal({ api }, reference) {
  const path = `appeals/${reference}`;
  const slots = {};
  const slot = (name) => (slots[name] = el("div.slot"));
  const heading = el("h1", say(words.title, { reference: decodeURIComponent(reference) }));
  let revision;

  /** Only what an action can change is drawn again, so that a half-written reason stays. */
  const load = async () => {
    const parts = ["", "/pictures", "/transcript?format=json"];
    const [appeal, pictures, { page }] = await Promise.all(
      parts.map((part) => api.get(path + part)),
    );
    revision = appeal.revision;
    fill(slots.status, summary(appeal));
    fill(slots.points, points(api, path, appeal, act));
    fill(slots.map, card(words.map, figure(pictures.map)));
    fill(slots.transcript, transcript(api, path, page, appeal.turns));
    fill(slots.history, history(api, path, appeal));
    if (appeal.ruling) fill(slots.actions, card(words.ruling, ruling(appeal.ruling)));
    return [appeal, pictures];
  };
  const act = async (action, body, said) => {
    try {
      await api.post(`${path}/${action}`, body);
    } catch (error) {
      if (error.status === 409 && action === "ruling") await load(); // there is more to read
      throw error;
    }
    await load();
    announce(said);
  };

  const status = slot("status");
  const argued = el("div.stack", ["points", "map", "transcript"].map(slot));
  const filed = el("div.stack", ["actions", "history"].map(slot));
  const [first, { contributions }] = await load();
  if (!first.ruling)
    fill(
      slots.actions,
      decide(act, discretion(first), { read: () => revision, after: () => focus(heading) }),
      ask(act, discretion(first)),
    );
  argued.append(questioning(api, path));
  filed.append(card(words.record, record(first), contributions && figure(contributions)));
  return el(
    "div.page",
    el("div.stack", heading, status, overruled(first)),
    el("div.columns", argued, filed),
  );
}

const overruled = ({ outcome, modelled }) =>
  outcome.value !== modelled.value &&
  el("p.notice", say(words.modelled, { outcome: modelled.label }));

const record = ({ details, hidden }) =>
  facts(
    details.map(({ name, label, value }) => ({
      label: [label, hidden.includes(name) && [" ", badge(words.hidden, "bad")]],
      value,
    })),
  );

/** What a reviewer writes is the one way left for a hidden feature to reach the applicant. */
function discretion({ details, hidden }) {
  const labels = details
    .filter(({ name }) => hidden.includes(name))
    .map(({ label }) => `“${label}”`);
  return labels.length ? say(words.discretion, { details: list(labels, "disjunction") }) : "";
}

const summary = (appeal) =>
  el(
    "p.row.hint",
    statusBadge(appeal),
    verdictBadge(appeal),
    overdueBadge(appeal),
    say(words.summary, {
      case: caseName(appeal),
      outcome: appeal.outcome.label,
      lodged: day(appeal.lodged),
      due: day(appeal.due),
    }),
  );

function decide(act, caution, { read, after }) {
  const choice = (value) =>
    el(
      "label.choice",
      el("input", { type: "radio", name: "decision", value, required: true }),
      words[value],
    );
  const submit = (values) => {
    const body = { ...values, revision: read() };
    confirm(words[values.decision], words.final, words.confirm, async () => {
      await act("ruling", body, t.ruling[values.decision]);
      requestAnimationFrame(after); // once the dialog has closed
    });
  };
  return card(
    words.ruling,
    form(
      submit,
      el("fieldset", el("legend.unseen", words.decision), choice("upheld"), choice("overturned")),
      field(
        words.reason,
        el("textarea", { name: "reason", rows: 3, required: true }),
        `${words.reason_hint} ${caution}`,
      ),
      el("button.primary", words.rule),
    ),
  );
}

function ask(act, caution) {
  const submit = async (values, element) => {
    await act("questions", values, words.asked);
    element.reset();
  };
  const question = field(
    words.question,
    el("textarea", { name: "text", rows: 2, required: true }),
    caution,
  );
  return card(words.ask, form(submit, question, el("button", words.send)));
}

function transcript(api, path, { sections }, turns) {
  const alert = trouble();
  const entry = ({ text, notes }) =>
    el(
      "li",
      text,
      notes.length
        ? el(
            "ul.points.hint",
            notes.map((note) => el("li", note)),
          )
        : null,
    );
  const save = () => api.download(`${path}/transcript?format=html`, words.transcript_file);
  return card(
    words.transcript,
    sections.map(({ heading, entries }) =>
      el("div", el("h3", heading), el("ul.points", entries.map(entry))),
    ),
    el(
      "details",
      el("summary", say(words.turns, { count: turns.length })),
      el("ol.turns", turns.map(exchange)),
    ),
    button(words.download, () => alert.attempt(save)),
    alert,
  );
}

function history(api, path, { history, contact, attachments: files }) {
  const item = ({ kind, by, at, text, upheld }) => {
    const phrase = t.history[kind.replace("appeal.", "")];
    const heading = say(phrase[upheld] ?? phrase, { by, time: moment(at) });
    return el("li", el("p.hint", heading), text ? el("p.verbatim", text) : null);
  };
  return card(
    words.history,
    contact ? facts([{ label: words.contact, value: contact }]) : null,
    attachments(api, path, files),
    el("ol.timeline", history.map(item)),
  );
}
