// Gamepads. The browser has no events for their buttons and sticks, so each frame looks for changes.
"use strict";

{
  const TRIGGERS = [6, 7];
  /** @type {Map<number, {buttons: number[], axes: number[]}>} */
  const known = new Map();

  /** @type {(before: number[], now: readonly number[], send: (index: number, value: number) => void) => void} */
  const sendChanges = (before, now, send) =>
    now.forEach((value, index) => {
      if (value !== (before[index] ?? 0)) send(index, value);
      before[index] = value;
    });

  /** @type {() => (Gamepad | null)[]} */
  const readPads = () => {
    try {
      return [...navigator.getGamepads()];
    } catch {
      // A page that is not secure, or is in a frame that forbids them, has no gamepads.
      return [];
    }
  };

  kelapaPage.beforeFrame(() => {
    const pads = readPads();
    for (const index of known.keys()) {
      if (pads[index]?.connected) continue;
      known.delete(index);
      wasm_exports.kelapa_pad_plug(index, false);
    }
    pads.forEach((pad, index) => {
      if (!pad?.connected) return;
      if (!known.has(index)) {
        known.set(index, { buttons: [], axes: [] });
        wasm_exports.kelapa_pad_plug(index, true);
      }
      const buttons = pad.buttons.map((button, at) => (TRIGGERS.includes(at) ? button.value : Number(button.pressed)));
      sendChanges(known.get(index).buttons, buttons, (at, value) => wasm_exports.kelapa_pad_button(index, at, value));
      sendChanges(known.get(index).axes, pad.axes, (at, value) => wasm_exports.kelapa_pad_axis(index, at, value));
    });
  });
}
