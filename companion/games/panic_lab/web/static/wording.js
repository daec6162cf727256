// A round's outcome in words, for the screen and the voice.

const list = new Intl.ListFormat("en-GB");
export const listed = (names) => list.format(names);
export const seconds = (time) => `${time.toFixed(2)} s`;

export function headline(round) {
  if (round.void) return "That round does not count";
  if (round.winner) return `${round.winner} got it!`;
  if (round.mode === "practice" && round.payers.length) return "Not that one!";
  if (round.overruled) return "Nobody won";
  const titles = { "too-close": "Too close to call!", unclear: "I could not see", "nobody-right": "It got away!" };
  return titles[round.verdict] ?? "Nobody found it";
}

export function reason(round) {
  if (round.void) return "";
  return round.overruled ? `The players decided that ${round.winner ?? "nobody"} won.` : round.reason;
}

export const camerasView = (round) => `The camera thought: ${round.first_reason}`;

export function penalties({ payers, spared: penniless, excused, mode, too_late }) {
  if (mode === "practice" || too_late) return [];
  const spared = penniless.filter((name) => !excused.includes(name));
  const paying = payers.filter((name) => !spared.includes(name) && !excused.includes(name));
  return [
    paying.length > 0 && `${listed(paying)} ${paying.length > 1 ? "give" : "gives"} a token back.`,
    spared.length > 0 && `${listed(spared)} missed, but ${spared.length > 1 ? "have" : "has"} no token to lose.`,
    excused.length > 0 && `${listed(excused)} missed, but never ${excused.length > 1 ? "pay" : "pays"}.`,
  ].filter(Boolean);
}
