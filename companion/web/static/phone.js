// Where the QR code leads: a phone's ways to take part.

import { byId, h } from "/dom.js";
import { get } from "/server.js";

const [lan, games] = await Promise.all([get("/api/lan"), get("/api/games")]);
const secure = `https://${location.hostname}:${lan?.secure_port}/film.html?key=${lan?.key}`;
byId("live").href = lan?.key ? secure : "/film.html";
for (const { name, title, reads_photos } of games ?? []) {
  if (reads_photos) byId("photos").append(h("a", { class: "button", href: `/${name}/photo.html` }, `Solve ${title} from one photo`));
}
