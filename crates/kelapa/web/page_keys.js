// The keyboard, input methods and the clipboard.
"use strict";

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
