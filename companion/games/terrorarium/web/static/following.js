// The camera's view of the table, with whatever disagrees with the game pointed out on it.

import { livePicture } from "/camera.js";
import { byId, h, show, svg } from "/dom.js";
import { post } from "/server.js";

const picture = livePicture();
const remarks = h("div", { class: "stack", id: "remarks", role: "status" });
const switches = h("div", { class: "row spread" });
byId("camera").append(picture.element, remarks, switches);

const centre = (corners) => [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
const outline = (corners, look) => svg("polygon", { class: look, points: corners.join(" ") });

function badge([x, y], text, size, look) {
  return svg("g", { class: look, transform: `translate(${x} ${y}) scale(${size})` }, svg("circle", { r: 1 }), svg("text", { y: 0.5 }, text));
}

function faultMarks({ marker, belongs, unsure }, index, size) {
  const look = unsure ? "unsure" : "fault";
  return [
    belongs && outline(belongs, `${look} target`),
    marker && belongs && outline([centre(marker), centre(belongs)], look),
    marker && outline(marker, look),
    badge(belongs ? centre(belongs) : marker?.[0] ?? [0, 0], index + 1, size, look),
  ];
}

function marks({ faults, covered, between, dice }, width) {
  const size = width / 48;
  return [
    covered.map((corners) => outline(corners, "covered")),
    between.map((corners) => outline(corners, "unsure")),
    dice.map(({ value, at: [x, y] }) => badge([x, y - 2 * size], value ?? "?", size, value ? "read" : "unsure")),
    faults.map((fault, index) => faultMarks(fault, index, size)),
  ];
}

function inWords({ board, matches, question, faults, between, can_overrule }, version) {
  const overrule = () => post("api/table-is-right", { version });
  return [
    question && h("p", { class: "advice" }, h("b", {}, question)),
    !board && h("p", {}, "I cannot see the board. Get all six sheets into the picture."),
    faults.length > 0 && h("ol", { class: "faults" }, faults.map(({ text, unsure }) => h("li", { class: unsure ? "unsure" : "fault" }, text))),
    between.length > 0 && h("p", {}, "A marker lies between two spaces. Push it onto one."),
    matches && h("p", {}, "The table matches the game."),
    can_overrule && h("p", { class: "row hint" }, "Move the markers, or:", h("button", { onclick: overrule }, "The table is right")),
  ];
}

function followSwitch(paused) {
  const onchange = ({ target }) => post("api/following", { on: target.checked });
  return h("label", {}, h("input", { type: "checkbox", checked: !paused, onchange }), "Follow the table");
}

export function showFollowing({ paused, seen }, camera, version) {
  byId("camera").hidden = !camera.size;
  if (!seen || seen.board) byId("camera").classList.toggle("on-board", Boolean(seen));
  picture.update(camera);
  remarks.hidden = !seen;
  show(picture.overlay, seen, () => seen && camera.size && marks(seen, camera.size[0]));
  show(remarks, [seen, version], () => seen && inWords(seen, version));
  show(switches, paused, followSwitch);
}
