// Panic Lab's page: every state from the server is shown whole.

import { cameraButton, livePicture } from "/camera.js";
import { byId, h, show } from "/dom.js";
import { follow, post } from "/server.js";
import { callOut, showCall } from "./call.js";
import { nowShowing } from "./commands.js";
import { finish, keepFinishInStep } from "./evidence/finish.js";
import { howToPlayButton } from "./how-to-play.js";
import { showAdvice, showLobby, showOffer, showSeats } from "./lobby.js";
import { chaseMarks, handMarks, judgedHands, layer, outlines } from "./marks.js";
import { limitNotice, picturesButton, showPictures } from "./pictures.js";
import { showRounds, showScores } from "./scores.js";
import { soundButton } from "./sound.js";

const demoButton = h("button", { class: "go", onclick: () => post("api/demo") }, "Watch the demo game");
const picture = livePicture(demoButton, h("a", { class: "button", href: "film.html" }, "Referee a video"));
const seats = h("div", { id: "seats" });
const playersButton = h("button", { class: "quiet", hidden: true, onclick: () => openLobby(!lobbyAskedFor) }, "Players");
let state = null;
let lobbyAskedFor = false;

function openLobby(open) {
  lobbyAskedFor = open;
  render();
}

function verdictMarks(round) {
  const chase = round.chase && chaseMarks(round);
  chase?.run();
  const claims = judgedHands(round).filter(({ look }) => look !== "idle" && look !== "unsure");
  return layer(round, chase?.element, handMarks(round, claims));
}

function render() {
  const { game, camera } = state;
  const editing = !game.started || lobbyAskedFor;
  document.body.dataset.editing = editing;
  nowShowing(game);
  keepFinishInStep(game, editing);
  showPictures(game.pictures);
  demoButton.hidden = game.started && camera.state !== "ended";
  byId("warming-up").hidden = game.warm_up?.stage !== "calling";
  byId("demo").hidden = !game.demo;
  playersButton.hidden = !game.started;
  byId("lobby").hidden = !editing;
  byId("call").hidden = editing;
  picture.update(camera);
  showOffer(game.offer);
  showScores(game, !editing);
  showRounds(game, !editing);
  seats.hidden = !editing && Boolean(game.shown);
  showSeats(seats, game, camera, editing);
  showAdvice(game.outlook, editing);
  if (editing) showLobby(game, () => openLobby(false));
  else showCall(game);

  const { ring, dice } = game.outlook;
  if (!camera.size) show(picture.overlay, null, () => null);
  else if (editing) show(picture.overlay, [ring, dice], () => layer({ ring, size: camera.size }, outlines(ring, dice)));
  else show(picture.overlay, game.shown && [game.id, game.shown.number, game.shown.chase, game.shown.winner, game.shown.payers], (any) => any && verdictMarks(game.shown));
}

picture.element.append(seats);
addEventListener("resize", () => state && render());
byId("view").prepend(picture.element);
byId("view").after(finish);
byId("offer").after(limitNotice);
byId("demo").append(h("p", {}, h("b", {}, "This is the demo. "), "Nothing of it is kept."), h("button", { onclick: () => post("api/end-demo") }, "End the demo"));
byId("tools").append(playersButton, howToPlayButton(), h("a", { class: "button quiet", href: "scoreboard.html", target: "scoreboard" }, "Scoreboard"), cameraButton(), picturesButton, soundButton(), h("a", { class: "button quiet", href: "standings.html" }, "Standings"), h("a", { class: "button quiet", href: "/past.html" }, "Past games"));
follow((next) => {
  const decided = state && next.game.announced > state.game.announced;
  state = next;
  render();
  if (decided) callOut(state.game);
});
