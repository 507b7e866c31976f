// The link to the host. It reconnects by itself, and keeps each action until the host has acknowledged it.

/** @typedef {Record<string, any>} Message */
/** @typedef {{ visit: string, number: number, outbox: Message[] }} Progress */
/** @typedef {{ state: "connecting" | "live" | "lost" | "stopped", reason: string }} LinkState */

const PING_MS = 500;
const SILENCE_MS = 1300;
const LONGEST_WAIT_MS = 6000;
const RETRY_MS = 250;
const OPENED_ELSEWHERE = 4000;
/** The host's reasons for which trying again unasked would do no good. */
const FINAL_CODES = [1008, 1009, 1013, OPENED_ELSEWHERE];

/** What is kept across reloads. A browser may refuse to store it, and then it lasts as long as the page. */
export const kept = {
  /** @param {string} name */
  get(name) {
    try {
      return JSON.parse(localStorage.getItem(name) ?? "null");
    } catch {
      return null;
    }
  },
  /**
   * @param {string} name
   * @param {unknown} value
   */
  set(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
    } catch {}
  },
};

export class Connection {
  /** @type {LinkState} */
  link = { state: "connecting", reason: "" };
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Progress} */
  #progress = { visit: "", number: 0, outbox: [] };
  #secret = kept.get("secret") ?? newSecret();
  #heard = 0;
  #patience = SILENCE_MS;
  #onChange;

  /** @param {(message: Message) => void} onChange Given each message, and an empty one when `link` changes. */
  constructor(onChange) {
    this.#onChange = onChange;
    kept.set("secret", this.#secret);
    // A locked phone's socket may look open long after it has died.
    document.addEventListener("visibilitychange", () => document.hidden || this.#resume());
    addEventListener("online", () => this.#resume());
    setInterval(() => this.#watch(), PING_MS);
    this.connect();
  }

  connect() {
    this.#progress = kept.get("progress") ?? this.#progress;
    this.#hangUp();
    const socket = new WebSocket(`ws://${location.host}/table`);
    this.#socket = socket;
    this.#heard = performance.now();
    const remembered = { name: kept.get("name") ?? "", flock: kept.get("flock") ?? [] };
    socket.onopen = () => this.#send({ type: "hello", secret: this.#secret, ...remembered });
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#closed(event);
  }

  /**
   * Sends what must happen exactly once.
   * @param {Message} action
   */
  act(action) {
    const progress = this.#progress;
    const message = { ...action, number: ++progress.number };
    const last = progress.outbox.at(-1);
    if (typeof action.value === "string" && typeof last?.value === "string" && last.key === action.key) {
      progress.outbox.pop();
    }
    progress.outbox.push(message);
    kept.set("progress", progress);
    this.tell(message);
  }

  /**
   * Sends what may be lost.
   * @param {Message} message
   */
  tell(message) {
    if (this.link.state === "live") this.#send(message);
  }

  /**
   * What was last done to a control, if the host has yet to acknowledge it.
   * @param {string} key
   */
  pending(key) {
    return this.#progress.outbox.findLast((message) => message.key === key);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#heard = performance.now();
    this.#patience = SILENCE_MS;
    const progress = this.#progress;
    const waiting = progress.outbox.length;
    const returning = this.link.state !== "live";
    // A host that has restarted cannot tell whether it has made those moves already.
    const unsure = progress.visit !== message.visit;
    progress.outbox = progress.outbox.filter((each) => !unsure && each.number > message.done);
    progress.visit = message.visit;
    progress.number = Math.max(progress.number, message.done);
    const acknowledged = waiting > progress.outbox.length;
    if (acknowledged || returning) kept.set("progress", progress);
    if (unsure && waiting)
      message.notices.push("The connection was lost just then: look whether that move was made.");
    this.link = { state: "live", reason: "" };
    if (returning) for (const each of progress.outbox) this.#send(each);
    const news = Object.keys(message.view).length || message.notices.length || message.file;
    if (news || acknowledged || returning) this.#onChange(message);
  }

  /** @param {CloseEvent} event */
  #closed(event) {
    this.#hangUp();
    if (FINAL_CODES.includes(event.code)) {
      this.link = { state: "stopped", reason: event.reason || "That was too much to send at once." };
      this.#progress.outbox = [];
      if (event.code !== OPENED_ELSEWHERE) kept.set("progress", this.#progress);
    } else {
      setTimeout(() => this.#socket || document.hidden || this.#resume(), RETRY_MS);
    }
    this.#onChange({});
  }

  #watch() {
    if (document.hidden || this.link.state === "stopped") return;
    if (performance.now() - this.#heard < this.#patience) {
      this.tell({ type: "ping" });
      return;
    }
    // A network that is only slow gets longer each time.
    this.#patience = Math.min(this.#patience + PING_MS, LONGEST_WAIT_MS);
    this.connect();
    this.#onChange({});
  }

  #resume() {
    if (this.link.state !== "stopped") this.connect();
  }

  #hangUp() {
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
      this.#socket = null;
    }
    if (this.link.state !== "connecting") this.link = { state: "lost", reason: "" };
  }

  /** @param {Message} message */
  #send(message) {
    // Half of a surrogate pair is not valid JSON to the host.
    const whole = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "") : value;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message, whole));
  }
}

function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
