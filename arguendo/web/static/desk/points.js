// The points that the person raised, each with the engine's answer and what a reviewer can do.

import { badge, button, card, confirm, el, focus, trouble } from "../dom.js";
import { say, t } from "../phrases.js";

const words = t.points;
const TONES = { open: "open", upheld: "good", firm: "good" };

/** By a point's status: the label, the ruling and the style of each button. */
const CHOICES = {
  open: [
    [words.accept, true],
    [words.reject, false],
  ],
  upheld: [[words.reject_instead, false, "quiet"]],
  rejected: [[words.accept_instead, true, "quiet"]],
};

export function points(api, path, appeal, act) {
  const raised = appeal.points;
  const alert = trouble();
  const item = (point) => {
    const claim = el("h3", { id: `point-${point.number}` }, say(words.numbered, point));
    const about = { "aria-describedby": claim.id };
    const settle = async (upheld) => {
      await act(
        `points/${point.number}`,
        { upheld, text: point.text },
        words.status[upheld ? "upheld" : "rejected"],
      );
      focus(document.getElementById(claim.id));
    };
    const choice = ([label, upheld, style]) =>
      button(label, () => alert.attempt(() => settle(upheld)), style, about);
    const choices = appeal.ruling ? [] : (CHOICES[point.status] ?? []).map(choice);
    if (point.status === "upheld" && point.general) {
      choices.unshift(button(words.generalise, () => generalise(point), "", about));
    }
    const status = appeal.ruling && point.status === "open" ? "unsettled" : point.status;
    return el(
      "li.stack",
      el("div.spread", claim, badge(words.status[status], TONES[status])),
      point.words.map((said) => el("blockquote.verbatim", said)),
      el("p.hint", point.answer),
      choices.length ? el("div.row", choices) : null,
    );
  };
  const generalise = ({ number, text }) =>
    confirm(
      words.generalise,
      say(words.generalise_warning, { text }),
      words.generalise_yes,
      async () => {
        const rule = await api.post("rules", { appeal: appeal.reference, point: number });
        location.hash = `#rules/${rule.id}`;
      },
    );
  return card(
    words.title,
    alert,
    raised.length ? el("ol.bare.divided", raised.map(item)) : el("p.hint", words.none),
  );
}
