// @ts-check
// How much to send: less at once when frames pile up, and more again while all is well.

const BITS_A_SECOND = { least: 500_000, first: 3_500_000, most: 6_000_000 };
const FULL_HD_FROM_BITS = 2_000_000; // with fewer, a smaller picture is the sharper one
const LONG_SIDE_PX = { full: 1920, small: 1280 };
const PILED_UP_S = 0.5;
const CALM_SECONDS = 3; // before each step up
const MOST_SKIPPED_SHARE = 0.2; // of frames, because the phone was still busy with earlier ones
const SMALL_FOR_SECONDS = 60; // after that, before the full size is tried again

export class Pace {
  bitrate = BITS_A_SECOND.first;
  #calmSeconds = 0;
  #smallSeconds = 0;

  get longSidePx() {
    return this.bitrate < FULL_HD_FROM_BITS || this.#smallSeconds > 0 ? LONG_SIDE_PX.small : LONG_SIDE_PX.full;
  }

  /**
   * Call it once a second.
   * @param {number} unsentS how much film is waiting for the Wi-Fi
   * @param {number} skippedShare
   */
  adjust(unsentS, skippedShare) {
    this.#smallSeconds = skippedShare > MOST_SKIPPED_SHARE ? SMALL_FOR_SECONDS : this.#smallSeconds - 1;
    this.#calmSeconds = unsentS > PILED_UP_S ? 0 : this.#calmSeconds + 1;
    if (this.#calmSeconds === 0) this.bitrate = Math.max(BITS_A_SECOND.least, Math.round(0.7 * this.bitrate));
    else if (this.#calmSeconds % CALM_SECONDS === 0)
      this.bitrate = Math.min(BITS_A_SECOND.most, Math.round(1.3 * this.bitrate));
  }
}
