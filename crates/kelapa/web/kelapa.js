// Shows errors and warnings on the page, and brings the game back after a lost WebGL context.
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
