// The live picture of the table.

import { h, show, svg } from "/dom.js";

const PICTURE_EVERY_MS = 100;

/** {element, overlay, update(camera)}. `overlay` is an SVG over the picture, in the camera's own pixels. */
export function livePicture() {
  const image = h("img", { alt: "The table, as the camera sees it", hidden: true });
  const overlay = svg("svg", { class: "overlay" });
  const message = h("div", { class: "no-picture" });
  const element = h("div", { class: "picture" }, image, overlay, message);
  let hasPicture = false;

  async function refresh() {
    if (hasPicture && element.offsetParent && !document.hidden) {
      const response = await fetch("/api/camera/picture.jpg").catch(() => null);
      const jpeg = response?.status === 200 && (await response.blob().catch(() => null));
      if (jpeg) {
        const old = image.src;
        image.src = URL.createObjectURL(jpeg);
        await image.decode().catch(() => {});
        URL.revokeObjectURL(old);
        image.hidden = false;
      }
    }
    setTimeout(refresh, PICTURE_EVERY_MS);
  }
  refresh();

  function update(camera) {
    hasPicture = Boolean(camera.size);
    const [width, height] = camera.size ?? [16, 9];
    if (!hasPicture) image.hidden = true;
    element.style.setProperty("--shape", width / height);
    element.dataset.state = camera.state;
    overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    show(message, camera.message, (text) => text && h("p", { role: "status" }, text));
  }
  return { element, overlay, update };
}
