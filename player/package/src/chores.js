// Work that would hold up a frame if it were all done as it came.

/** How long a frame goes on with chores. It does at least one. */
const MILLISECONDS_A_FRAME = 2;

export class Chores {
  /** @type {(() => void)[]} */
  #waiting = [];
  #mayWait;

  /** @param {() => boolean} mayWait Whether there are frames to keep up. */
  constructor(mayWait) {
    this.#mayWait = mayWait;
  }

  /** @param {() => void} chore */
  add(chore) {
    if (this.#mayWait() || this.#waiting.length > 0) this.#waiting.push(chore);
    else chore();
  }

  /** Once a frame. */
  doSome() {
    const deadline = performance.now() + MILLISECONDS_A_FRAME;
    do this.#waiting.shift()?.();
    while (this.#waiting.length > 0 && performance.now() < deadline);
  }
}
