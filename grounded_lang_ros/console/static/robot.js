// The way to the robot: its services, and the live picture.

import { asSentence } from "./dom.js";

const RETRY_MS = 1000;
// The server speaks at least twice a second, so a longer silence means that the network has gone.
const SILENCE_MS = 8000;
const REFRESH_GAP_MS = 500;

/** Tells of "changed" when the memory has, and of "restarted" when the learner may be another one. */
export const memory = new EventTarget();

/** Call a service. A failure comes back as the response's status, which gains `ok` and a readable `problem`. */
export async function call(service, fields = {}) {
  const response = await post(service, fields).catch(() => failure("the robot cannot be reached"));
  return { ...response, ok: response.status.code === "OK", problem: asSentence(response.status.message ?? "") };
}

export async function forget(fields) {
  const response = await call("forget", fields);
  memory.dispatchEvent(new Event("changed"));
  return response;
}

async function post(service, fields) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${service}`, { method: "POST", headers, body: JSON.stringify(fields) });
  if (response.status === 413) return failure("that is too long: say it in a sentence or two");
  return response.json();
}

const failure = (message) => ({ status: { code: "UNAVAILABLE", message } });

/** Run `load` whenever the memory changes. Changes that come while it runs are served by one further run. */
export function followMemory(load) {
  let running = false;
  let wanted = false;
  memory.addEventListener("changed", async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await load();
      await sleep(REFRESH_GAP_MS);
    }
    running = false;
  });
}

/** Follow the robot for good. `onFrame` gets each state, with the picture if it is new; `onLost` each failure. */
export async function watch({ source, onFrame, onLost }) {
  for (;;) {
    while (document.hidden) await new Promise((wake) => addEventListener("visibilitychange", wake, { once: true }));
    await watchUntilClosed(source, onFrame);
    if (document.hidden) continue;
    onLost();
    await sleep(RETRY_MS);
    // A socket does not say why it was refused. After a restart with a new token, the reload asks for that.
    const page = await fetch(".", { method: "HEAD", signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => null);
    if (page?.status === 401) location.reload();
  }
}

function watchUntilClosed(source, onFrame) {
  const socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"));
  let jpeg = null;
  let silence;
  return new Promise((closed) => {
    const close = () => {
      clearTimeout(silence);
      socket.onclose = socket.onmessage = null;
      socket.close();
      closed();
    };
    const askForFrame = () => {
      clearTimeout(silence);
      if (document.hidden) return close();
      silence = setTimeout(close, SILENCE_MS);
      socket.send(source());
    };
    silence = setTimeout(close, SILENCE_MS);
    socket.onopen = askForFrame;
    socket.onclose = close;
    socket.onmessage = async ({ data }) => {
      if (data instanceof Blob) {
        jpeg = data;
        return;
      }
      const picture = jpeg && (await createImageBitmap(jpeg).catch(() => null));
      jpeg = null;
      if (socket.readyState === WebSocket.OPEN) {
        onFrame(JSON.parse(data), picture);
        askForFrame();
      }
      picture?.close();
    };
  });
}

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
