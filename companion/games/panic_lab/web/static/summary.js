// @ts-check
// On a game's summary: replays and overrules a round.

import { openReplay } from "./replay.js";

for (const button of document.querySelectorAll("button")) {
  const { game, round } = button.dataset;
  button.onclick = () => openReplay(Number(game), Number(round), () => location.reload());
  button.disabled = false; // it shows before this script has come
}
