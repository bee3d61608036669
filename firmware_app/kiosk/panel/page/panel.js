import { closeMicrophoneSoon, openMicrophone } from "./microphone.js";
import { element, replyElements } from "./reply.js";

const RECONNECT_MS = 1000;
const TAIL_MS = 150; // the last of the speech is still on its way when the button is let go
const NO_MICROPHONE = "The kiosk’s own microphone is missing or silent. Hold to talk uses this browser’s.";
const byId = (id) => document.getElementById(id);
const talk = byId("talk");
let socket, shownReply, finishing;
let held = false;
let sending = false;

function connect() {
  socket = new WebSocket(`ws://${location.host}/kiosk`);
  socket.onmessage = ({ data }) => show(JSON.parse(data));
  socket.onclose = () => {
    showState("offline");
    setTimeout(connect, RECONNECT_MS);
  };
}

function send(order) {
  const online = socket.readyState === WebSocket.OPEN;
  byId("problem").textContent = online ? "" : "The kiosk cannot be reached.";
  if (online) socket.send(JSON.stringify(order));
  return online;
}

function show({ error, state, png, text, faults, reply }) {
  if (error) byId("problem").textContent = error;
  if (!state) return;
  showState(state);
  if (png) Object.assign(byId("screen"), { src: `data:image/png;base64,${png}`, alt: text });
  byId("faults").replaceChildren(...Object.entries(faults).map(faultElement));
  if (reply && JSON.stringify(reply) !== shownReply) {
    shownReply = JSON.stringify(reply);
    byId("reply").replaceChildren(...replyElements(reply, send));
  }
  // Choices lapse with the screen that offered them.
  if (state === "idle") document.querySelector(".offers")?.remove();
}

function faultElement([cause, told]) {
  if (cause !== "microphone") return element("li", "", told);
  return Object.assign(element("li", "harmless", NO_MICROPHONE), { title: told });
}

function showState(state) {
  Object.assign(byId("state"), { textContent: state, className: state });
  byId("screen").classList.toggle("stale", state === "offline");
}

async function press() {
  if (held) return;
  held = true;
  clearTimeout(finishing);
  try {
    const rate = await openMicrophone((block) => sending && socket.send(block));
    if (held) setSending(send({ do: "listen", rate }));
  } catch (error) {
    byId("problem").textContent = `This browser gives no microphone: ${error.message}`;
  }
}

function release() {
  if (!held) return;
  held = false;
  closeMicrophoneSoon();
  finishing = setTimeout(() => {
    if (sending) send({ do: "finish" });
    setSending(false);
  }, TAIL_MS);
}

function setSending(on) {
  sending = on;
  talk.setAttribute("aria-pressed", on);
  talk.textContent = on ? "Listening…" : "Hold to talk";
}

const isActivation = (event) => [" ", "Enter"].includes(event.key);
talk.onpointerdown = (event) => {
  talk.setPointerCapture(event.pointerId);
  press();
};
talk.onpointerup = talk.onpointercancel = talk.onblur = release;
talk.onkeydown = (event) => void (isActivation(event) && press());
talk.onkeyup = (event) => void (isActivation(event) && release());
talk.oncontextmenu = (event) => event.preventDefault(); // a long touch would open a menu
byId("tap").onclick = byId("screen").onclick = () => void send({ do: "tap" });
byId("screen").onload = ({ target }) => target.classList.toggle("coarse", target.naturalWidth < 200);
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  if (send({ do: "ask", text: byId("question").value })) event.target.reset();
};
connect();
