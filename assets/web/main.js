// Joins the link, the view and the hand, and reacts to what changes: a buzz, a notice, a file to save.

import { Connection, kept } from "./connection.js";
import { h, patch } from "./dom.js";
import { Hand } from "./hand.js";
import { page } from "./page.js";

const NOTICE_MS = 3500;
const MS_A_LETTER = 35;
const LONG_LOST_MS = 8000;
const BUZZ = [90, 70, 90];

/** @type {import("./page.js").View} */
let view = {};
/** @type {string[]} */
let notices = [];
let lostSince = 0;
/** The tip that is on show. Each is shown once on a phone. */
let tip = "";

const connection = new Connection(receive);
const hand = new Hand({ view: () => view.hand, act, tell: (message) => connection.tell(message), redraw });
/** @type {import("./nodes.js").Controls} */
const controls = {
  work: (key, value, label) => act({ type: "work", key, value, label }),
  pending: (key) => connection.pending(key),
  notify,
};

/** @param {Record<string, any>} message */
function receive(message) {
  const before = view;
  view = { ...view, ...message.view };
  for (const text of message.notices ?? []) notify(text);
  if (message.file) save(message.file);
  if (view.me?.name && view.me.name !== before.me?.name) kept.set("name", view.me.name);
  if (view.flock !== before.flock) kept.set("flock", view.flock);
  if (view.turn?.yours && !before.turn?.yours && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(BUZZ);
  if (view.prompt !== before.prompt) followTip(view.prompt.tip?.key ?? "");
  if (connection.link.state === "live") lostSince = 0;
  else lostSince ||= performance.now();
  redraw();
  if (view.turn?.opened !== before.turn?.opened && view.stage) document.querySelector("main")?.scrollTo(0, 0);
  if (view.turn?.yours && view.prompt !== before.prompt && view.stage) {
    document.querySelector(".prompt")?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Record<string, any>} action */
function act(action) {
  connection.act({ ...action, prompt: view.turn.prompt });
  redraw();
}

/** @param {string} key */
function followTip(key) {
  const seen = kept.get("tips") ?? [];
  if (key === tip) return;
  tip = seen.includes(key) ? "" : key;
  if (tip) kept.set("tips", [...seen, key]);
}

/** @param {string} text */
function notify(text) {
  if (notices.includes(text)) return;
  notices = [...notices.slice(-1), text];
  const expire = () => {
    notices = notices.filter((each) => each !== text);
    redraw();
  };
  setTimeout(expire, NOTICE_MS + text.length * MS_A_LETTER);
  if (view.table) redraw();
}

/** @param {{ name: string, text: string }} file */
function save({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function linkMessage() {
  const { state, reason } = connection.link;
  if (state === "live") return undefined;
  if (state === "stopped") {
    const again = h(
      "button",
      { type: "button", class: "button primary", onclick: () => connection.connect() },
      "Play here",
    );
    return h("div", { key: state, class: "link" }, reason, again);
  }
  const longLost = lostSince && performance.now() - lostSince > LONG_LOST_MS;
  const advice =
    "The table is not answering. Check this phone’s Wi-Fi. If the table has moved, scan its new code.";
  return h("div", { key: "lost", class: "link lost" }, longLost ? advice : "Connecting…");
}

function redraw() {
  const messages = h(
    "div",
    { key: "messages", class: "messages", role: "alert" },
    linkMessage(),
    notices.map((text) => h("p", { key: text, class: "notice", dir: "auto" }, text)),
  );
  const root = /** @type {HTMLElement} */ (document.getElementById("page"));
  patch(root, view.table ? page(view, controls, hand, messages, Boolean(tip)) : messages);
  root.dataset.link = connection.link.state;
  if (view.table) {
    document.documentElement.dataset.mood = view.table.mood;
    document.title = `${view.turn.yours ? "Your move · " : ""}${view.table.title}`;
  }
}

redraw();
