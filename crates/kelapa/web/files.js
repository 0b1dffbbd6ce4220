// Downloads the game and its files behind a progress bar, and fetches the others when the game asks for them.
// The other half is src/web/disk.rs.
"use strict";

/** @typedef {{path: string, size: number, hash: string, on_demand?: boolean}} SiteFile */

/** @type {(site: {program: SiteFile, files: SiteFile[]}) => Promise<void>} */
async function kelapaStart({ program, files }) {
  const { DONE, MISSING, PENDING, FAILED, answer, takeText } = kelapaBridge;
  const RETRIES = 3;

  /** @type {(file: SiteFile, progress: (bytes: number) => void) => Promise<Uint8Array>} */
  const download = async (file, progress) => {
    const address = file.path.split("/").map(encodeURIComponent).join("/");
    // The hash keeps a browser from mixing its cached files of an older build with new ones.
    const response = await fetch(`${address}?${file.hash}`);
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
    const parts = [];
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      progress(part.value.length);
    }
    const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
    if (bytes.length !== file.size) throw new Error(`expected ${file.size} bytes, got ${bytes.length}`);
    return bytes;
  };

  const listed = new Map(files.map((file) => [file.path, file]));
  /**
   * A file's bytes, why it failed, or null while it is on its way.
   * @type {Map<string, Uint8Array | Error | null>}
   */
  const fetched = new Map();

  /**
   * The game remembers a failure for good, so a brief loss of the network must not count as one.
   * @type {(file: SiteFile, retries: number) => Promise<void>}
   */
  const fetchOnDemand = async (file, retries) => {
    try {
      fetched.set(file.path, await download(file, () => {}));
    } catch (error) {
      if (retries > 0) setTimeout(() => fetchOnDemand(file, retries - 1), 1000);
      else fetched.set(file.path, error);
    }
  };

  Object.assign(importObject.env, {
    /** @type {() => number} */
    kelapa_file_read() {
      const file = listed.get(takeText());
      if (!file) return answer(MISSING);
      if (!fetched.has(file.path)) {
        fetched.set(file.path, null);
        fetchOnDemand(file, RETRIES);
      }
      const outcome = fetched.get(file.path);
      if (outcome === null) return answer(PENDING);
      if (outcome instanceof Uint8Array) return answer(DONE, outcome);
      return answer(FAILED, `cannot download the file: ${outcome.message}`);
    },

    /** @type {() => boolean} */
    kelapa_file_exists: () => listed.has(takeText()),
  });

  const needed = [program, ...files.filter((file) => !file.on_demand)];
  const bar = /** @type {HTMLProgressElement} */ (document.getElementById("kelapa-progress"));
  bar.max = needed.reduce((sum, file) => sum + file.size, 0);
  bar.value = 0;

  /** @type {(file: SiteFile) => Promise<void>} */
  const preload = async (file) => {
    try {
      fetched.set(file.path, await download(file, (bytes) => (bar.value += bytes)));
    } catch (error) {
      throw new Error(`error: cannot download ${file.path}: ${error.message}`);
    }
  };
  try {
    await Promise.all(needed.map(preload));
  } catch (error) {
    bar.remove();
    return console.error(error.message);
  }

  miniquad_add_plugin({ name: "kelapa_files", version: 1, on_init: () => bar.remove() });
  const module = new Blob([fetched.get(program.path)], { type: "application/wasm" });
  fetched.delete(program.path);
  load(URL.createObjectURL(module));
}
