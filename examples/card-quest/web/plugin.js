// The browser's half of src/web.rs, as a plugin for miniquad's gl.js.
"use strict";

/** @type {(start: number, length: number) => Uint8Array} */
const memoryAt = (start, length) => new Uint8Array(wasm_memory.buffer, start, length);
/** @type {(start: number, length: number) => string} */
const textAt = (start, length) => new TextDecoder().decode(memoryAt(start, length));

const audio = new AudioContext();
const loudness = new GainNode(audio);
loudness.connect(audio.destination);
// Browsers stay silent until the player has done something.
for (const event of ["pointerup", "keydown"]) addEventListener(event, () => audio.resume());

/** @type {Map<string, Promise<AudioBuffer>>} */
const sounds = new Map();
/** @type {AudioBufferSourceNode | null} */
let music = null;

const imports = {
  /** @type {(key: number, keyLength: number, into: number, room: number) => number} */
  storage_read(key, keyLength, into, room) {
    let text = null;
    try {
      text = localStorage.getItem(`card-quest/${textAt(key, keyLength)}`);
    } catch {
      // Storage that is turned off holds nothing. Writing to it reports that.
    }
    if (text === null) return -1;
    const bytes = new TextEncoder().encode(text);
    memoryAt(into, room).set(bytes.subarray(0, room));
    return bytes.length;
  },

  /** @type {(key: number, keyLength: number, text: number, textLength: number) => boolean} */
  storage_write(key, keyLength, text, textLength) {
    try {
      localStorage.setItem(`card-quest/${textAt(key, keyLength)}`, textAt(text, textLength));
      return true;
    } catch {
      return false;
    }
  },

  /** @type {(key: number, keyLength: number, file: number, fileLength: number, isMusic: number) => void} */
  sound_play(key, keyLength, file, fileLength, isMusic) {
    const name = textAt(key, keyLength);
    if (!sounds.has(name)) sounds.set(name, audio.decodeAudioData(memoryAt(file, fileLength).slice().buffer));
    const source = new AudioBufferSourceNode(audio, { loop: Boolean(isMusic) });
    source.connect(loudness);
    if (isMusic) music = source;
    sounds.get(name).then((buffer) => {
      source.buffer = buffer;
      if (!isMusic || music === source) source.start();
    });
  },

  /** @type {() => void} */
  sound_stop_music() {
    if (music?.buffer) music.stop();
    music = null;
  },

  /** @type {(volume: number) => void} */
  sound_set_volume: (volume) => void (loudness.gain.value = volume),

  /** @type {(text: number, length: number) => void} */
  status_show: (text, length) => void (canvas.dataset.status = textAt(text, length)),
};

miniquad_add_plugin({ name: "card_quest", version: 1, register_plugin: (importObject) => Object.assign(importObject.env, imports) });
