// Shows the starter page's progress and errors.

const [bar, message] = [document.querySelector("progress"), document.querySelector("[role=alert]")];

/** @type {(type: string, listener: (detail: any) => void) => void} */
const on = (type, listener) =>
  addEventListener(`myrio-${type}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));

on("progress", ({ loaded, total }) => bar && total > 0 && (bar.value = loaded / total));
on("entered", () => {
  bar?.remove();
  /** @type {HTMLElement | undefined} */ (
    document.querySelector("myrio-player")?.shadowRoot?.lastElementChild
  )?.focus();
});
on("error", (error) => {
  if (!message || !["start", "graphics", "crash"].includes(error.code)) return;
  bar?.remove();
  message.textContent = error.message;
});

export {};
