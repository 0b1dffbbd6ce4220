// Passes texts and bytes between the game and the scripts that follow. The other half is src/web/mod.rs.
"use strict";

const kelapaBridge = {
  DONE: 0,
  MISSING: 1,
  PENDING: 2,
  FAILED: 3,

  /** @type {Uint8Array[]} */
  given: [],
  /** @type {Uint8Array} */
  reply: new Uint8Array(),

  /** @type {() => Uint8Array} */
  takeBytes: () => kelapaBridge.given.shift(),
  /** @type {() => string} */
  takeText: () => new TextDecoder().decode(kelapaBridge.takeBytes()),

  /** @type {(answer: number, reply?: string | Uint8Array) => number} */
  answer(answer, reply = "") {
    kelapaBridge.reply = typeof reply === "string" ? new TextEncoder().encode(reply) : reply;
    return answer;
  },
};

Object.assign(importObject.env, {
  /** @type {(start: number, length: number) => void} */
  kelapa_give(start, length) {
    kelapaBridge.given.push(new Uint8Array(wasm_memory.buffer, start >>> 0, length).slice());
  },

  /** @type {() => number} */
  kelapa_reply_length: () => kelapaBridge.reply.length,

  /** @type {(into: number, room: number) => void} */
  kelapa_take_reply(into, room) {
    new Uint8Array(wasm_memory.buffer, into >>> 0, room).set(kelapaBridge.reply.subarray(0, room));
    kelapaBridge.reply = new Uint8Array();
  },
});
