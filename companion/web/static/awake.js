// @ts-check
// Keeps the screen on. Browsers drop the lock whenever the page is hidden, and offer none over plain HTTP.

/**
 * Safari gives a page its first lock only in a tap, so each tap asks until there is one.
 * @param {(needsTap: boolean) => void} [tell]
 */
export function stayAwake(tell) {
  /** @type {WakeLockSentinel | null} */
  let lock = null;
  let tapped = false;

  async function ask() {
    if (!navigator.wakeLock || document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    tell?.(!lock && !tapped);
  }

  function onTap() {
    tapped = true;
    ask();
  }

  addEventListener("click", onTap, { capture: true });
  document.addEventListener("visibilitychange", ask);
  ask();
}
