// The page as a window: its title, icon, fullscreen, focus and safe area.
"use strict";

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
  kelapaPage.beforeFrame(sendInsets);
}
