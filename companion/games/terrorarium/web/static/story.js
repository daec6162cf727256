// What happened, why, and the rules.

import { dialog, h } from "/dom.js";
import { get } from "/server.js";
import { art, box } from "./box.js";

const MOST_NEWS = 4; // lines beside the board, with the fights first

let rules = box.rules;

/** `own` are the open game's, which take the place of the week's. A game has one length, so the other is left out. */
export function useRules(own) {
  const { weekend, ...week } = box.rules;
  rules = own ? { ...week, ...own } : box.rules;
}

function rule({ title, text, ours }) {
  return [
    h("h3", {}, title),
    text && h("p", {}, text),
    ours && h("p", { class: "ours" }, h("b", {}, "Our ruling: "), ours),
  ];
}

export function showRule(key) {
  dialog("The rule", rule(rules[key]));
}

export function showRules() {
  dialog("How to play", Object.values(rules).map(rule));
}

function why(line) {
  const sums = line.working.map((sum) => h("p", { class: "sum" }, sum));
  dialog("Why?", h("p", {}, line.text), sums, rule(rules[line.rule]));
}

function lines(list) {
  const item = (line) =>
    line.kind === "round"
      ? h("li", { class: "round" }, h("h3", {}, line.text))
      : h(
          "li",
          {},
          art(line.picture),
          h("span", {}, line.text),
          h("button", { class: "why", "aria-label": `Why? ${line.text}`, onclick: () => why(line) }, "Why?"),
        );
  return h("ol", { class: "lines" }, list.map(item));
}

export function latestNews(news) {
  const notable = news.filter((line) => line.notable);
  const telling = [...notable].sort((one, other) => other.working.length - one.working.length).slice(0, MOST_NEWS);
  const more = notable.length - telling.length;
  return [lines(notable.filter((line) => telling.includes(line))), more > 0 && h("button", { class: "why", onclick: showStory }, `${more} more in the Story`)];
}

export async function showStory() {
  const story = await get("api/story");
  if (!story) return;
  const list = story.length ? lines(story) : h("p", {}, "Nothing has happened yet.");
  dialog("The story so far", list);
  [...list.querySelectorAll(".round")].at(-1)?.scrollIntoView();
}
