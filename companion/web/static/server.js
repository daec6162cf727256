// Talks to the companion.

import { h, show, toast } from "/dom.js";

const RECONNECT_MS = 1000;
const UNREACHABLE = "The companion does not answer. Is it still running on the laptop?";

/** The reply's JSON ({} if it has none), or null after showing why it was refused. */
export async function call(method, url, body) {
  const request = { method, body };
  if (body !== undefined && !(body instanceof Blob)) {
    request.headers = { "content-type": "application/json" };
    request.body = JSON.stringify(body);
  }
  try {
    const response = await fetch(url, request);
    const reply = await response.json();
    if (response.ok) return reply ?? {};
    toast(reply.error);
  } catch {
    toast(UNREACHABLE);
  }
  return null;
}

export const get = (url) => call("GET", url);
export const post = (url, body) => call("POST", url, body);

/** On a game's page: calls onState({game, camera}) at every change, and outlives a restart of the server. */
export function follow(onState) {
  const notices = h("div", { class: "notices", role: "status" });
  const notify = (texts) => show(notices, texts, () => texts.map((text) => h("p", {}, text)));
  const connect = () => {
    const socket = new WebSocket(new URL("state", location.href).href.replace(/^http/, "ws"));
    socket.onmessage = ({ data }) => {
      const state = JSON.parse(data);
      notify(state.notices);
      onState(state);
    };
    socket.onclose = () => {
      notify([UNREACHABLE]);
      setTimeout(connect, RECONNECT_MS);
    };
  };
  document.querySelector("main").before(notices);
  connect();
  stayAwake();
}

/** Keeps the screen on. Browsers drop the lock whenever the page is hidden, and offer none over plain HTTP. */
export function stayAwake() {
  const ask = () => navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}
