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
  return round.overruled ? "The players decided." : round.reason;
}

export function penalties({ payers, spared, mode, too_late }) {
  if (mode === "practice" || too_late) return [];
  const paying = payers.filter((name) => !spared.includes(name));
  return [
    paying.length > 0 && `${listed(paying)} ${paying.length > 1 ? "give" : "gives"} a token back.`,
    spared.length > 0 && `${listed(spared)} missed, but ${spared.length > 1 ? "have" : "has"} no token to lose.`,
  ].filter(Boolean);
}
