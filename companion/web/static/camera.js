// The live picture of the table, and the choice of camera.

import { dialog, h, show, svg } from "/dom.js";
import { showPhoneCode } from "/phone-code.js";
import { get, post } from "/server.js";

const PICTURE_EVERY_MS = 100;

/**
 * {element, overlay, update(camera)}. `overlay` is an SVG over the picture, in the camera's own pixels.
 * `offers` are more buttons to show while there is no camera.
 */
export function livePicture(...offers) {
  // Not an <img>: the browser would cache half a gigabyte of decoded frames.
  const image = h("canvas", { role: "img", "aria-label": "The table, as the camera sees it", hidden: true });
  const overlay = svg("svg", { class: "overlay" });
  const message = h("div", { class: "no-picture" });
  const element = h("div", { class: "picture" }, image, overlay, message);
  let hasPicture = false;

  async function refresh() {
    if (hasPicture && element.offsetParent && !document.hidden) {
      const response = await fetch("/api/camera/picture.jpg").catch(() => null);
      const jpeg = response?.status === 200 && (await response.blob().catch(() => null));
      const frame = jpeg && (await createImageBitmap(jpeg).catch(() => null));
      if (frame) {
        const { width, height } = frame;
        if (image.width !== width || image.height !== height) Object.assign(image, { width, height });
        image.getContext("2d", { alpha: false }).drawImage(frame, 0, 0);
        frame.close();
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
    const cameraless = ["none", "lost", "ended"].includes(camera.state);
    show(message, camera.message, (text) => [
      text && h("p", { role: "status" }, text),
      cameraless && h("div", { class: "row" }, cameraButton("Choose a camera", ""), offers),
    ]);
  }
  return { element, overlay, update };
}

export function cameraButton(label = "Camera", look = "quiet") {
  return h("button", { class: look, onclick: chooseCamera }, label);
}

async function chooseCamera() {
  const use = async (source) => (await post("/api/camera", { source: String(source) })) && box.close();
  const webcams = h("div", { class: "row" }, "Looking…");
  const phone = h("div", { class: "stack" });
  const address = h("input", { "aria-label": "The app's address", placeholder: "192.168.1.23:8080/video", size: 32, autocomplete: "off" });
  const connect = h("button", {}, "Connect");
  const onsubmit = async (event) => {
    event.preventDefault();
    Object.assign(connect, { disabled: true, textContent: "Trying it…" });
    await use(address.value);
    Object.assign(connect, { disabled: false, textContent: "Connect" });
  };
  const box = dialog(
    "Choose a camera",
    h("h3", {}, "A webcam"),
    webcams,
    h("h3", {}, "A phone, with no app"),
    phone,
    h("h3", {}, "A camera app's address"),
    h("form", { class: "row", onsubmit }, address, connect),
  );
  showPhoneCode(phone, await get("/api/lan"));
  const last = (await get("/api/camera"))?.address;
  address.value ||= last ?? "";
  const button = ({ number, name, in_use }) => h("button", { "aria-pressed": String(in_use), onclick: () => use(number) }, name);
  show(webcams, await get("/api/camera/webcams"), (found) => (found?.length ? found.map(button) : "None is plugged in."));
}
