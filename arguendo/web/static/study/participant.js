// Shows one step after another, and times each from its display to its submission.

import { Api } from "../api.js";
import { el, field, fill, form, show, trouble } from "../dom.js";
import * as memory from "../memory.js";
import { t } from "../phrases.js";
import { log } from "./log.js";

const POLL = 1000; // milliseconds

const consent = document.getElementById("consent");
const KEY = `study/${consent.dataset.study}`;
const recall = () => memory.recall("localStorage", KEY) ?? {};
const remember = (more) => memory.remember("localStorage", KEY, { ...recall(), ...more });
const api = new Api("study", recall().token);

function askConsent() {
  const join = async () => {
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    api.token = recall().token ?? [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
    remember({ token: api.token, step: null });
    display(await api.post("/consent"));
  };
  const agree = el("label.choice", el("input", { type: "checkbox", required: true }), t.study.agree);
  consent.append(form(join, agree, el("button.primary", t.study.start)), el("p.hint", t.study.decline));
  consent.hidden = false;
}

/** Gives the seconds since a step was first shown. A reload does not restart it. */
function stopwatch(step) {
  if (recall().step !== step) remember({ step, shown: Date.now() });
  const start = performance.now() - Math.max(Date.now() - recall().shown, 0);
  return () => Math.round(performance.now() - start) / 1000;
}

function display({ number, html, talk }) {
  const template = el("template");
  template.innerHTML = html; // written and escaped by the server
  show(template.content);
  if (talk) chat(number, talk);
  const answer = document.getElementById("answer");
  if (!answer) return;
  const elapsed = stopwatch(number);
  const alert = answer.appendChild(trouble());
  answer.addEventListener("submit", (event) => {
    event.preventDefault();
    const data = new FormData(answer);
    const values = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name)]));
    const body = { answer: values, seconds: elapsed() };
    alert.attempt(async () => display(await api.post(`/steps/${number}`, body)));
  });
}

function chat(number, talk) {
  const lines = log();
  const input = el("input", { required: true, maxlength: 1000, autocomplete: "off" });
  const update = (view) => {
    if (!lines.isConnected) return;
    if (view.number !== number) return display(view);
    talk = view.talk;
    lines.draw(talk);
    if (talk.turns.at(-1)?.reply === null) setTimeout(poll, POLL);
  };
  const poll = () => api.get("/step").then(update, () => update({ number, talk }));
  const send = async () => {
    update(await api.post(`/steps/${number}/messages`, { after: talk.turns.length, words: input.value }));
    input.value = "";
  };
  const composer = form(send, field(t.study.message, input), el("button", t.study.send));
  fill(document.getElementById("talk"), el("div.card", lines, composer));
  update({ number, talk });
}

async function start() {
  if (!api.token) return askConsent();
  try {
    display(await api.get("/step"));
  } catch (error) {
    if (error.status === 401) askConsent();
    else show(el("div.page", el("h1", error.message)));
  }
}

start();
