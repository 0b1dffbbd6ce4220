// Runs the wasm32 build, whose path is the argument.
import { readFile } from "node:fs/promises";

/** @type {(start: number, length: number) => void} */
const print = (start, length) => console.log(Buffer.from(instance.exports.memory.buffer, start, length).toString());
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { node: { print } });
process.exitCode = instance.exports.main(0, 0);
