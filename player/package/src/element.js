// <myrio-player src="game/">. It plays while it is in the document, and repeats its notices as `myrio-…` DOM events.

import { Player } from "./player.js";
import { NOTICE } from "./shapes.js";

const TEXTS = ["src", "scene", "tier", "poster", "touches", "theme"];

// A server that renders the page has no HTMLElement.
export class PlayerElement extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = ["src", "scene", "tier"];
  /** @type {Player | undefined} */
  player;
  /** For what no attribute gives. Set it in the task that adds the element. @type {import("./player.js").Options<any>} */
  options = /** @type {any} */ (this).options ?? {};
  #root = this.attachShadow({ mode: "open" });
  #isDue = false;

  connectedCallback() {
    this.#restartSoon(false);
  }

  disconnectedCallback() {
    this.#restartSoon(false);
  }

  /** @type {(name: string, before: string | null, now: string | null) => void} */
  attributeChangedCallback(_name, before, now) {
    if (before !== now) this.#restartSoon(true);
  }

  /**
   * Later in the task, so that moving the element or setting several attributes does not start it again and again.
   * @param {boolean} isChanged
   */
  #restartSoon(isChanged) {
    this.#isDue ||= isChanged;
    queueMicrotask(() => {
      if (this.#isDue || !this.isConnected) {
        this.player?.destroy();
        [this.player, this.#isDue] = [undefined, false];
      }
      if (this.isConnected && !this.player) this.#start();
    });
  }

  #start() {
    const style = Object.assign(document.createElement("style"), {
      textContent: ":host{display:block}:host([hidden]){display:none}",
    });
    this.#root.replaceChildren(style);
    const texts = TEXTS.filter((name) => this.hasAttribute(name)).map((name) => [name, this.getAttribute(name)]);
    const [transparent, sound] = [this.hasAttribute("transparent"), !this.hasAttribute("muted")];
    const player = new Player(this.#root, { ...Object.fromEntries(texts), transparent, sound, ...this.options });
    for (const type of /** @type {Set<any>} */ (NOTICE)) {
      player.on(type, (detail) => {
        const isUnheard = this.dispatchEvent(
          new CustomEvent(`myrio-${type}`, { detail, bubbles: true, cancelable: true }),
        );
        if (type === "error" && isUnheard) console.error(detail);
      });
    }
    this.player = player;
  }
}

if (globalThis.customElements && !customElements.get("myrio-player"))
  customElements.define("myrio-player", PlayerElement);
