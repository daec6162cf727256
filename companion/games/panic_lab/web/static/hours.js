// @ts-check

/**
 * A seat as people say it, to the nearest quarter of an hour.
 * @param {number} oclock
 */
export function hourInWords(oclock) {
  const quarters = Math.round(4 * oclock);
  const hour = Math.floor((quarters + 1) / 4) % 12 || 12;
  const words = [`${hour} o'clock`, `quarter past ${hour}`, `half past ${hour}`, `quarter to ${hour}`][quarters % 4];
  return quarters === 4 * oclock ? words : `about ${words}`;
}
