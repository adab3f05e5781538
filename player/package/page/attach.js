// Added to a page by `myrio serve --attach`: carries messages between the player and the editor, through the server.

const address = new URL(`attach${new URL(import.meta.url).search}`, import.meta.url);
/** Without an editor, the answer is one byte, and the page asks less often. */
const [BUSY_PAUSE, IDLE_PAUSE] = [0, 250];
let isAsking = false;

/** @param {{ take_reports: () => Uint8Array<ArrayBuffer>, hear: (reply: Uint8Array) => void }} host */
async function exchange(host) {
  isAsking = true;
  let reply = new Uint8Array();
  try {
    const answer = await fetch(address, { method: "POST", body: host.take_reports() });
    if (answer.ok) reply = new Uint8Array(await answer.arrayBuffer());
    host.hear(reply);
  } catch {
    // The server or the player has gone.
  }
  setTimeout(() => (isAsking = false), reply.length > 1 ? BUSY_PAUSE : IDLE_PAUSE);
}

Reflect.set(globalThis, Symbol.for("myrio.stepped"), (/** @type {any} */ host) => isAsking || exchange(host));

export {};
