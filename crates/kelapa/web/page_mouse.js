// The mouse. Fingers stay with gl.js, since the browser captures those by itself.
"use strict";

{
  const [DOWN, UP, CANCEL] = [0, 1, 2];
  /** The bit of each button in an event's `buttons`. */
  const BITS = [1, 4, 2, 8, 16];
  const FIRST_SIDE_BUTTON = 3;
  /** @type {Set<number>} */
  const held = new Set();

  /** @type {(button: number, phase: number, event: MouseEvent) => void} */
  const sendButton = (button, phase, event) => {
    if (phase === DOWN) held.add(button);
    else if (!held.delete(button)) return;
    const { x, y } = mouse_relative_position(event.clientX, event.clientY);
    wasm_exports.kelapa_button(button, phase, x, y);
    kelapaPage.flush();
  };

  kelapaPage.onStart(() => {
    canvas.onmousedown = (event) => sendButton(event.button, DOWN, event);
    canvas.onmouseup = (event) => {
      // The side buttons would leave the page.
      if (event.button >= FIRST_SIDE_BUTTON) event.preventDefault();
      sendButton(event.button, UP, event);
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("pointerdown", (event) => {
      // gl.js cancels a touch, which then gives the canvas no focus.
      if (!document.hasFocus()) canvas.focus();
      if (event.pointerType !== "touch" && event.isTrusted) canvas.setPointerCapture(event.pointerId);
    });
    // A dialog or a menu of the browser's may still take a release.
    canvas.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "mouse") return;
      // A button that comes up while another stays down is a move that names it.
      const isLost = (/** @type {number} */ button) => !(event.buttons & BITS[button]) && button !== event.button;
      for (const button of [...held].filter(isLost)) sendButton(button, CANCEL, event);
    });
  });
}
