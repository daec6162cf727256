// @ts-check
// Commands that would do more if they came twice. Each names the version of the game that the player saw.

import { post } from "/server.js";

/**
 * @typedef {{name: string, cuff: number, tokens: number, goal: number} & import("./terms.js").Terms} Player
 * @typedef {{number: number, close: boolean, claimed: boolean}} Round
 * @typedef {object} Game
 * @property {number} id
 * @property {string} version
 * @property {Player[]} players
 * @property {number} tokens_to_win
 * @property {string | null} champion
 * @property {Round | null} shown
 */

/** @type {Game} */
let shown;

/** @param {Game} game */
export function nowShowing(game) {
  shown = game;
}

export const gameShown = () => shown;

/** @param {string} command */
export const send = (command) => post(`api/${command}`, { version: shown.version });
