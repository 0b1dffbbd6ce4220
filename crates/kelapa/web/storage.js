// Saves in localStorage. The other half is src/web/storage.rs.
"use strict";

{
  const { DONE, MISSING, FAILED, answer, takeText } = kelapaBridge;

  /** @type {(change: () => void) => number} */
  const attempt = (change) => {
    try {
      change();
      return answer(DONE);
    } catch {
      return answer(FAILED, "the browser's storage is full or turned off");
    }
  };

  /**
   * Storage that is turned off holds nothing, and the game can still be played. A write reports it.
   * @type {<T>(read: () => T) => T | null}
   */
  const unlessOff = (read) => {
    try {
      return read();
    } catch {
      return null;
    }
  };

  Object.assign(importObject.env, {
    /** @type {() => number} */
    kelapa_storage_read() {
      const key = takeText();
      const text = unlessOff(() => localStorage.getItem(key));
      return text === null ? answer(MISSING) : answer(DONE, text);
    },

    /** @type {() => number} */
    kelapa_storage_write() {
      const key = takeText();
      const text = takeText();
      return attempt(() => localStorage.setItem(key, text));
    },

    /** @type {() => number} */
    kelapa_storage_remove() {
      const key = takeText();
      return attempt(() => localStorage.removeItem(key));
    },

    /** @type {() => number} */
    kelapa_storage_list() {
      const folder = `${takeText()}/`;
      const keys = unlessOff(() => Object.keys(localStorage)) ?? [];
      const paths = keys.filter((key) => key.startsWith(folder)).map((key) => key.slice(folder.length));
      return answer(DONE, paths.filter((path) => !path.includes("/")).join("/"));
    },

    /** @type {() => number} */
    kelapa_milliseconds: () => Date.now(),
  });
}
