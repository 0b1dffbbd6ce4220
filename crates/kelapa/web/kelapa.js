// The page's half of a Kelapa game. Load it after miniquad's gl.js, and before the game.
// It shows errors and warnings on the page, gives text fields an input method, and brings
// the game back after a lost WebGL context.
"use strict";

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

  // A canvas gets no input method and no phone keyboard, so an unseen field at the caret stands in for it.
  const field = document.createElement("textarea");
  field.id = "kelapa-typing";
  field.autocapitalize = "off";
  field.style.cssText = "position: fixed; width: 1px; height: 1em; padding: 0; border: 0; opacity: 0; pointer-events: none";

  /** @type {(text: string, take: (code: number) => void) => void} */
  const send = (text, take) => {
    for (const letter of text) take(letter.codePointAt(0));
  };
  const COMPOSING_KEY = 229;
  for (const name of ["onkeydown", "onkeyup", "onkeypress"]) {
    field[name] = (/** @type {KeyboardEvent} */ event) => {
      if (event.isComposing || event.keyCode === COMPOSING_KEY) return;
      canvas[name](event);
      // The game has this character now, so it must not come again as input.
      if (name === "onkeypress") event.preventDefault();
    };
  }
  field.addEventListener("compositionupdate", (event) => send(`\0${event.data}`, wasm_exports.kelapa_compose));
  field.addEventListener("compositionend", (event) => {
    wasm_exports.kelapa_compose(0);
    send(event.data, wasm_exports.kelapa_commit);
    field.value = "";
  });
  field.addEventListener("input", (event) => {
    if (event.isComposing) return;
    if (event.inputType === "insertText") send(event.data ?? "", wasm_exports.kelapa_commit);
    field.value = "";
  });

  const followCaret = () => {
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
  };

  // The game waits while there is no context. The browser gives a new one only if the loss is cancelled.
  const drawFrame = animation;
  animation = () => {
    if (gl.isContextLost()) return void requestAnimationFrame(animation);
    drawFrame();
    followCaret();
  };
  canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextrestored", () => {
    // Extensions are lost with their context.
    init_webgl(1);
    wasm_exports.kelapa_context_restored();
  });
}
