// What the page_*.js scripts share. They take the input over from gl.js. Their other half, with the reasons, is
// src/system/web.rs in kelapa-render-miniquad.
"use strict";

const kelapaPage = {
  /** Has the game take at once what it has been sent. */
  flush: () => void wasm_exports.raw_mouse_move(0, 0),

  /** @type {(start: number, length: number) => Uint8Array} */
  bytesAt: (start, length) => new Uint8Array(wasm_memory.buffer, start >>> 0, length),

  /**
   * Runs `start` once the game is there, and gl.js has set its own listeners.
   * @type {(start: () => void) => void}
   */
  onStart(start) {
    const earlier = importObject.env.run_animation_loop;
    importObject.env.run_animation_loop = (/** @type {number} */ isBlocking) => {
      earlier(isBlocking);
      start();
    };
  },

  /** @type {(work: () => void) => void} */
  beforeFrame(work) {
    const earlier = animation;
    animation = () => {
      work();
      earlier();
    };
  },

  /** @type {(work: () => void) => void} */
  afterFrame(work) {
    const earlier = animation;
    animation = () => {
      earlier();
      work();
    };
  },
};
