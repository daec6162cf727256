// @ts-check
// One remembered player: a new name, a merge with another, or a place on the lobby's list.

import { askFirst, dialog, h } from "/dom.js";
import { post } from "/server.js";
import { rules } from "./pieces.js";

/**
 * @param {{player: string, listed: boolean}} who
 * @param {string[]} others
 * @param {() => void} changed
 */
export function changePlayer({ player, listed }, others, changed) {
  /** @type {(command: string, body: object) => Promise<void>} */
  const send = async (command, body) => {
    if (!(await post(`api/roster/${command}`, body))) return;
    box.close();
    changed();
  };
  const name = /** @type {HTMLInputElement} */ (h("input", { value: player, maxlength: rules.max_name_letters }));
  const options = others.map((other) => h("option", { value: other }, other));
  const twin = /** @type {HTMLSelectElement} */ (
    h("select", { required: true }, h("option", { value: "" }, "Choose…"), options)
  );
  /** @param {Event} event */
  const rename = (event) => {
    event.preventDefault();
    send("rename", { was: player, name: name.value });
  };
  /** @param {Event} event */
  const merge = (event) => {
    event.preventDefault();
    askFirst(`Give all of ${player}'s games to ${twin.value}?`, "Merge for ever", () =>
      send("rename", { was: player, name: twin.value, merge: true }),
    );
  };
  const onclick = () => send("list", { name: player, listed: !listed });
  const box = dialog(
    player,
    h("form", { class: "row", onsubmit: rename }, h("label", {}, "Name", name), h("button", { class: "go" }, "Rename")),
    others.length > 0 &&
      h(
        "form",
        { class: "row", onsubmit: merge },
        h("label", {}, "The same person as", twin),
        h("button", {}, "Merge"),
      ),
    h("button", { onclick }, listed ? "Stop offering this name" : "Offer this name again"),
    h("p", { class: "hint" }, "Their games are kept, whichever you choose."),
  );
}
