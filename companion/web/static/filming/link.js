// @ts-check
// Carries shots to the companion, in order and one batch at a time. A stall only delays them.

/** @typedef {import("./coders.js").Shot} Shot */

const HEADER_BYTES = 13;
const BATCH_BYTES = 300_000;
const MOST_UNSENT_S = 4; // older film is of no use to a game that has gone on
const TIMEOUT_MS = 5000;
const RETRY_MS = 300;
const REFUSED = [403, 409];

/** @param {Shot} shot */
function packed({ takenAt, key, data }) {
  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  header.setFloat64(0, performance.timeOrigin / 1000 + takenAt); // a clock that runs on through a reload
  header.setUint8(8, Number(key));
  header.setUint32(9, data.size);
  return [header.buffer, data];
}

export class Link {
  /** Shots that have arrived, for the owner to count and reset. */
  delivered = 0;
  /** Shots were dropped, so nothing can be decoded until the next key frame. */
  needsKey = true;
  /** @type {Shot[]} */
  #unsent = [];
  #sending = false;

  /**
   * @param {string} url
   * @param {(why: string) => void} refused
   */
  constructor(url, refused) {
    this.url = url;
    this.refused = refused;
  }

  get unsentS() {
    return (this.#unsent.at(-1)?.takenAt ?? 0) - (this.#unsent[0]?.takenAt ?? 0);
  }

  /** @param {Shot} shot */
  send(shot) {
    if (this.unsentS > MOST_UNSENT_S) this.drop();
    this.needsKey &&= !shot.key;
    if (!this.needsKey) this.#unsent.push(shot);
    if (!this.#sending) this.#drain();
  }

  drop() {
    this.#unsent = [];
    this.needsKey = true;
  }

  async #drain() {
    this.#sending = true;
    while (this.#unsent.length) {
      const batch = this.#batch();
      const request = {
        method: "POST",
        body: new Blob(batch.flatMap(packed)),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      };
      const reply = await fetch(this.url, request).catch(() => null);
      const answer = await reply?.json().catch(() => null);
      if (reply?.ok) {
        this.delivered += batch.length;
        this.#unsent = this.#unsent.filter((shot) => !batch.includes(shot));
      } else if (reply && REFUSED.includes(reply.status)) {
        this.drop();
        this.refused(answer?.error ?? "The laptop has refused this phone.");
      } else {
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    this.#sending = false;
  }

  #batch() {
    let bytes = 0;
    return this.#unsent.filter((shot, place) => {
      bytes += shot.data.size;
      return place === 0 || bytes <= BATCH_BYTES;
    });
  }
}
