// Talks to the companion.

import { stayAwake } from "/awake.js";
import { h, show, toast } from "/dom.js";
import { shieldUntil } from "/taps.js";

const RECONNECT_MS = 1000;
const UNREACHABLE = "The companion does not answer. Is it still running on the laptop?";

let underWay = null;

/**
 * The reply's JSON ({} if it has none), or null after `onRefused` has been told why not.
 * A command that is given again before its reply has come is sent only once.
 */
export function call(method, url, body, onRefused = toast) {
  if (method === "GET" || body instanceof Blob) return send(method, url, body, onRefused);
  const key = JSON.stringify([method, url, body]);
  if (underWay?.key !== key) {
    const reply = send(method, url, body, onRefused).finally(() => underWay?.reply === reply && (underWay = null));
    underWay = { key, reply };
    shieldUntil(reply);
  }
  return underWay.reply;
}

async function send(method, url, body, onRefused) {
  const request = { method, body };
  if (body !== undefined && !(body instanceof Blob)) {
    request.headers = { "content-type": "application/json" };
    request.body = JSON.stringify(body);
  }
  try {
    const response = await fetch(url, request);
    const reply = await response.json();
    if (response.ok) return reply ?? {};
    onRefused(reply.error);
  } catch {
    onRefused(UNREACHABLE);
  }
  return null;
}

export const get = (url, onRefused = toast) => call("GET", url, undefined, onRefused);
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
