// The page's half of a Kelapa game. Load it after miniquad's gl.js, and before the game.
"use strict";

// Errors and warnings on the page, and the way back from a lost WebGL context.
{
  const MOST_LINES = 8;

  const panel = document.createElement("pre");
  panel.id = "kelapa-messages";
  panel.role = "alert";
  panel.title = "Click to close";
  panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1; max-height: 50%; margin: 0; padding: 0.5em;
    overflow: auto; white-space: pre-wrap; font: 14px monospace; color: white; background: #400d`;
  panel.onclick = () => {
    panel.replaceChildren();
    panel.remove();
    canvas.focus();
  };

  /** @type {(message: string) => void} */
  const show = (message) => {
    if (panel.childNodes.length >= MOST_LINES) panel.firstChild.remove();
    panel.append(`${message}\n`);
    document.body.append(panel);
  };

  let hasFailed = false;
  /**
   * Only the first error is shown, because those that follow a panic would hide its cause.
   * @type {(message: string) => void}
   */
  const showFailure = (message) => {
    if (!hasFailed) show(message);
    hasFailed = true;
  };

  // The game's errors come through here, and so do those that gl.js meets as it loads the game.
  const logError = console.error;
  console.error = (...parts) => {
    logError(...parts);
    showFailure(parts.join(" "));
  };
  addEventListener("error", (event) => showFailure(event.message));
  addEventListener("unhandledrejection", (event) => show(`warning: ${event.reason}`));

  const logWarning = importObject.env.console_warn;
  importObject.env.console_warn = (/** @type {number} */ text) => {
    logWarning(text);
    show(UTF8ToString(text));
  };

  // The game waits while there is no context. The browser gives a new one only if the loss is cancelled.
  const drawFrame = animation;
  animation = () => (gl.isContextLost() ? void requestAnimationFrame(animation) : drawFrame());
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    // Extensions are lost with their context.
    init_webgl(1);
    wasm_exports.kelapa_context_restored();
  });
}

// The blocks below take the input over from gl.js. Their other half, with the reasons, is src/system/web.rs in
// kelapa-render-miniquad.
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
  afterFrame(work) {
    const earlier = animation;
    animation = () => {
      earlier();
      work();
    };
  },
};

// The keyboard, input methods and the clipboard.
{
  const COMPOSING_KEY = 229;
  const V_KEY = 86;
  const [DOWN, REPEAT, UP] = [0, 1, 2];
  const CONTROL = 2;
  const PASTE_WAIT_MS = 200;

  /** @type {(prefix: string, endings: Iterable<string | number>) => string} */
  const named = (prefix, endings) => [...endings].map((ending) => prefix + ending).join(" ");
  /** Runs of keys, by the scan code of the first. */
  const RUNS = {
    1: `Escape ${named("Digit", "1234567890")} Minus Equal Backspace Tab ${named("Key", "QWERTYUIOP")} BracketLeft BracketRight
      Enter ControlLeft ${named("Key", "ASDFGHJKL")} Semicolon Quote Backquote ShiftLeft Backslash ${named("Key", "ZXCVBNM")}
      Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock ${named("F", "123456789")} F10 NumLock ScrollLock
      ${named("Numpad", [7, 8, 9, "Subtract", 4, 5, 6, "Add", 1, 2, 3, 0, "Decimal"])}`,
    86: "IntlBackslash F11 F12",
    96: "NumpadEnter ControlRight NumpadDivide PrintScreen AltRight",
    102: "Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete",
    117: "NumpadEqual",
    119: "Pause",
    125: "MetaLeft MetaRight ContextMenu",
    183: named("F", [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]),
  };
  /** @type {Map<string, number>} */
  const scanCodes = new Map();
  for (const [first, run] of Object.entries(RUNS)) {
    run.split(/\s+/).forEach((name, at) => scanCodes.set(name, Number(first) + at));
  }

  // A canvas gets no input method and no phone keyboard, so an unseen field at the caret stands in for it.
  const field = document.createElement("textarea");
  field.id = "kelapa-typing";
  field.autocapitalize = "off";
  field.style.cssText = "position: fixed; width: 1px; height: 1em; padding: 0; border: 0; opacity: 0; pointer-events: none";

  /** @type {(text: string, take: (code: number) => void) => void} */
  const sendText = (text, take) => {
    for (const letter of text) take(letter.codePointAt(0));
  };

  /** @type {(event: KeyboardEvent) => boolean} */
  const hasCharacter = (event) => [...event.key].length === 1;

  /**
   * The character on each key. An event has only what the key types, which Shift and AltGr change.
   * @type {Map<string, number>}
   */
  const legends = new Map();
  /** @type {(event: KeyboardEvent) => number} */
  const legendOf = (event) => {
    if (!hasCharacter(event)) return -(scanCodes.get(event.key) ?? scanCodes.get(`${event.key}Left`) ?? 0);
    const isPlain = !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph");
    if (isPlain || /[a-z]/i.test(event.key)) legends.set(event.code, event.key.codePointAt(0));
    return legends.get(event.code) ?? 0;
  };

  /** @type {(event: KeyboardEvent, state: number) => void} */
  const sendKey = (event, state) => {
    const held = event.shiftKey | (event.ctrlKey << 1) | (event.altKey << 2) | (event.metaKey << 3);
    wasm_exports.kelapa_key(scanCodes.get(event.code) ?? 0, legendOf(event), state, held);
  };

  /**
   * The clipboard's text comes only after the key of a paste, so that key waits for it.
   * @type {KeyboardEvent | null}
   */
  let pasteKey = null;
  const sendPasteKey = () => {
    if (pasteKey) sendKey(pasteKey, pasteKey.repeat ? REPEAT : DOWN);
    pasteKey = null;
    kelapaPage.flush();
  };

  /** @type {(event: KeyboardEvent) => void} */
  const onKeyDown = (event) => {
    if (event.isComposing || event.keyCode === COMPOSING_KEY) return;
    sendPasteKey();
    // Windows reports AltGr as Control with Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (isShortcut && event.keyCode === V_KEY) {
      pasteKey = event;
      return void setTimeout(sendPasteKey, PASTE_WAIT_MS);
    }
    // gl.js answers a copy with this, which must not be the text of an earlier one.
    clipboard = null;
    sendKey(event, event.repeat ? REPEAT : DOWN);
    if (hasCharacter(event) && !isShortcut) sendText(event.key, wasm_exports.kelapa_commit);
    // The browser keeps its function keys and shortcuts. Any other key would scroll, search or type again.
    const isAltShortcut = event.altKey && !event.ctrlKey && event.target === canvas;
    if (!isShortcut && !isAltShortcut && !/^F\d|^Dead$/.test(event.key)) event.preventDefault();
    kelapaPage.flush();
  };

  /** @type {(event: KeyboardEvent) => void} */
  const onKeyUp = (event) => {
    sendPasteKey();
    sendKey(event, UP);
  };

  /** @type {(event: ClipboardEvent) => void} */
  const onPaste = (event) => {
    event.preventDefault();
    event.stopPropagation();
    const bytes = new TextEncoder().encode(event.clipboardData.getData("text/plain"));
    if (bytes.length === 0) return void (pasteKey = null);
    const start = wasm_exports.allocate_vec_u8(bytes.length);
    kelapaPage.bytesAt(start, bytes.length).set(bytes);
    wasm_exports.on_clipboard_paste(start, bytes.length);
    // A paste from a menu has no key.
    if (!pasteKey && event.target === field) {
      for (const state of [DOWN, UP]) wasm_exports.kelapa_key(scanCodes.get("KeyV"), 0, state, CONTROL);
    }
    sendPasteKey();
  };

  // A copy that a button of the game's makes has no event for gl.js to answer.
  const setClipboard = importObject.env.sapp_set_clipboard;
  importObject.env.sapp_set_clipboard = (/** @type {number} */ start, /** @type {number} */ length) => {
    setClipboard(start, length);
    navigator.clipboard?.writeText(clipboard).catch(() => {});
  };

  field.addEventListener("compositionupdate", (event) => sendText(`\0${event.data}`, wasm_exports.kelapa_compose));
  field.addEventListener("compositionend", (event) => {
    wasm_exports.kelapa_compose(0);
    sendText(event.data, wasm_exports.kelapa_commit);
    field.value = "";
  });
  field.addEventListener("input", (event) => {
    if (event.isComposing) return;
    if (event.inputType === "insertText") sendText(event.data ?? "", wasm_exports.kelapa_commit);
    field.value = "";
  });

  kelapaPage.onStart(() => {
    for (const element of [canvas, field]) Object.assign(element, { onkeydown: onKeyDown, onkeyup: onKeyUp, onkeypress: null });
    addEventListener("paste", onPaste, { capture: true });
  });

  kelapaPage.afterFrame(() => {
    const [x, y] = [0, 1].map((axis) => wasm_exports.kelapa_caret?.(axis) ?? NaN);
    if (Number.isNaN(x)) {
      if (document.activeElement === field) canvas.focus();
      field.remove();
      return;
    }
    const box = canvas.getBoundingClientRect();
    field.style.left = `${box.left + (x * box.width) / canvas.width}px`;
    field.style.top = `${box.top + (y * box.height) / canvas.height}px`;
    if (!field.isConnected) document.body.append(field);
    if (document.activeElement === canvas) field.focus();
  });
}

// The mouse. Fingers stay with gl.js, since the browser captures those by itself.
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

// Gamepads. The browser has no events for their buttons and sticks, so each frame looks for changes.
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

  kelapaPage.afterFrame(() => {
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

// The page as a window: its title, icon, fullscreen, focus and safe area.
{
  let wantsFullscreen = false;
  // The whole page fills the screen, so that the messages and the unseen field stay with the canvas.
  const enterFullscreen = () => {
    // It is refused unless the player has just done something, and is then tried again when they do.
    if (wantsFullscreen && !document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  };

  Object.assign(importObject.env, {
    /** @type {(start: number, length: number) => void} */
    kelapa_set_title: (start, length) => void (document.title = new TextDecoder().decode(kelapaPage.bytesAt(start, length))),

    /** @type {(start: number, length: number) => void} */
    kelapa_set_icon(start, length) {
      const link = document.querySelector("link[rel=icon]") ?? document.head.appendChild(document.createElement("link"));
      link.rel = "icon";
      link.href = URL.createObjectURL(new Blob([kelapaPage.bytesAt(start, length)]));
    },

    /** @type {(isFullscreen: number) => void} */
    sapp_set_fullscreen(isFullscreen) {
      wantsFullscreen = Boolean(isFullscreen);
      if (wantsFullscreen) enterFullscreen();
      else if (document.fullscreenElement) document.exitFullscreen();
    },
  });

  const sendPresence = () => {
    wasm_exports.kelapa_presence(document.hidden, document.hasFocus());
    kelapaPage.flush();
  };

  // Only styles can ask for the safe area, so this element is laid over it and measured.
  const safeArea = document.createElement("div");
  const SIDES = ["left", "top", "right", "bottom"];
  safeArea.style.cssText = `position: fixed; visibility: hidden; ${SIDES.map((side) => `${side}: env(safe-area-inset-${side}, 0px)`).join(";")}`;
  const sendInsets = () => {
    const [safe, game] = [safeArea, canvas].map((element) => element.getBoundingClientRect());
    // A canvas that reaches past the page's edge is only scrolled out of view there.
    const covered = [
      safe.left - Math.max(game.left, 0),
      safe.top - Math.max(game.top, 0),
      Math.min(game.right, document.documentElement.clientWidth) - safe.right,
      Math.min(game.bottom, document.documentElement.clientHeight) - safe.bottom,
    ];
    wasm_exports.kelapa_insets(...covered.map((inset) => Math.max(Math.round(inset), 0) * dpi_scale()));
  };

  kelapaPage.onStart(() => {
    document.body.append(safeArea);
    sendInsets();
    for (const name of ["pointerup", "keydown"]) addEventListener(name, enterFullscreen);
    document.addEventListener("fullscreenchange", () => {
      wantsFullscreen = Boolean(document.fullscreenElement);
      wasm_exports.kelapa_fullscreen(wantsFullscreen);
    });
    for (const name of ["focus", "blur", "visibilitychange"]) addEventListener(name, sendPresence);
    addEventListener("pagehide", (event) => {
      // A page that the browser keeps for its Back button is only hidden.
      if (!event.persisted) wasm_exports.kelapa_closing();
      kelapaPage.flush();
    });
  });
  kelapaPage.afterFrame(sendInsets);
}
