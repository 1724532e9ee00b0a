// One conversation, as the server has it. Panels listen to it, and never to each other.

import { Api } from "./api.js";

const RETRY = 2000; // milliseconds

/**
 * Its events, each with a `detail`: "sending" (a turn's body), then "turn" (the reply) or
 * "unsent" (the error); and "update" (the whole of `state`), which follows every turn.
 */
export class Session extends EventTarget {
  /** While set, it takes typed lines in place of the API: it has asked something of its own. */
  asker = null;
  #unanswered = null;
  #refreshes = 0;
  #retry;

  static async open({ id, token }) {
    const session = new Session();
    session.api = new Api(`conversations/${id}`, token);
    await session.refresh();
    return session;
  }

  /** Calls `listener` with the state, now and after each update. */
  watch(listener) {
    this.on("update", listener);
    listener(this.state);
  }

  on(type, listener) {
    this.addEventListener(type, (event) => listener(event.detail));
  }

  async refresh() {
    const number = ++this.#refreshes;
    const state = await this.api.get();
    if (number !== this.#refreshes) return; // a later one has overtaken it
    this.state = state;
    this.#emit("update", state);
  }

  /** Refreshes, and keeps trying for as long as the server or its database is out of reach. */
  catchUp() {
    this.refresh().catch(({ status }) => {
      clearTimeout(this.#retry);
      if (status === 0 || status >= 500) this.#retry = setTimeout(() => this.catchUp(), RETRY);
    });
  }

  play = (...moves) => this.take({ moves });

  /** Takes a turn, given as {text} or {moves}. */
  async take(body) {
    this.#emit("sending", body);
    let turn;
    try {
      if (body.text && this.asker) return await this.asker(body.text);
      turn = await this.api.post("/turns", body, { "Idempotency-Key": this.#key(body) });
    } catch (error) {
      this.#emit("unsent", error);
      if (error.status === 409) this.catchUp(); // it may have been closed
      throw error;
    }
    this.#unanswered = null;
    this.arrived(turn);
    return turn;
  }

  /** Tells of a turn, which may have been spoken. One with no number is an "aside", and not kept. */
  arrived(turn) {
    if (!turn.number) {
      this.#emit("unsent");
      return this.#emit("aside", turn);
    }
    this.#emit("turn", turn);
    this.catchUp();
  }

  /** A turn whose reply was lost keeps its key, so that sending it again can't apply it twice. */
  #key(body) {
    const json = JSON.stringify(body);
    if (this.#unanswered?.json !== json) {
      this.#unanswered = { json, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    }
    return this.#unanswered.key;
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
