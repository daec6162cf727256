// @ts-check
// The laptop's side of a phone camera: the switch, and the code to scan.

import { h } from "/dom.js";
import { post } from "/server.js";

/** @typedef {{links: string[], codes: string[]}} Lan */

const CODE_PX = 205;
const ADVICE = [
  "Both must be on the same Wi-Fi. A guest network often keeps its devices apart.",
  "Windows takes a new Wi-Fi for a public one, and then blocks the phone. In Settings, open Network & internet, " +
    "Wi-Fi and your network, and choose Private. Allow Python on private networks if the firewall asks.",
  "On macOS, allow incoming connections if it asks.",
];

/**
 * @param {HTMLElement} element
 * @param {Lan | null} lan
 */
export function showPhoneCode(element, lan) {
  /** @type {(label: string, look: string, on: boolean) => HTMLElement} */
  const toggle = (label, look, on) => {
    const onclick = async () => showPhoneCode(element, (await post("/api/lan", { on })) ?? lan);
    return h("div", { class: "row" }, h("button", { class: look, onclick }, label));
  };
  if (!lan?.links.length) {
    const hint = h("p", { class: "hint" }, "Until then, nothing on your Wi-Fi can reach the companion.");
    element.replaceChildren(toggle("Use a phone", "go", true), hint);
    return;
  }
  const [first, ...others] = lan.codes.map((src, place) =>
    h("img", { src, alt: `A QR code for ${lan.links[place]}`, width: CODE_PX, height: CODE_PX }),
  );
  const words = h("p", {}, "Scan this with the phone's camera. Whoever has the code can see the table.");
  element.replaceChildren(
    h(
      "div",
      { class: "row" },
      first,
      h("div", { class: "stack", style: "flex: 1 12em" }, words, toggle("Shut phones out", "quiet", false)),
    ),
    h(
      "details",
      {},
      h("summary", {}, "It does not open?"),
      h(
        "ul",
        {},
        ADVICE.map((line) => h("li", {}, line)),
      ),
      others.length > 0 && [h("p", {}, "This computer has other addresses too:"), others],
    ),
  );
}
