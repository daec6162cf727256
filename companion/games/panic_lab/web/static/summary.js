// @ts-check
// On a game's summary: replays and overrules a round, undoes that, and corrects a name.

import { dialog, h } from "/dom.js";
import { post } from "/server.js";
import { rules } from "./pieces.js";
import { openReplay } from "./replay.js";

const reload = () => location.reload();

/**
 * A film may hold several games, and a name is corrected in each that has it.
 * @param {string} was
 */
function rename(was) {
  const field = /** @type {HTMLInputElement} */ (
    h("input", { "aria-label": "Name", value: was, maxlength: rules.max_name_letters, autofocus: true })
  );
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    for (const { dataset } of document.querySelectorAll("button")) {
      if (dataset.name !== was) continue;
      if (!(await post(`games/${dataset.game}/rename`, { was, name: field.value }))) return;
      dataset.name = field.value;
    }
    reload();
  }
  dialog(`Correct ${was}`, h("form", { class: "row", onsubmit }, field, h("button", { class: "go" }, "Save")));
}

for (const button of document.querySelectorAll("button")) {
  const { game, round, name, step, length } = button.dataset;
  button.onclick = async () => {
    if (round) openReplay(Number(game), Number(round), reload);
    else if (name) rename(name);
    else if (await post(`games/${game}/history`, { step, length: Number(length) })) reload();
  };
  button.disabled = false; // it shows before this script has come
}
