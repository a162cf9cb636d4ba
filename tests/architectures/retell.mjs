// `node retell.mjs MODULE.wasm FOLDER FILE...` writes each replay's transcript into the folder.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const [module, folder, ...files] = process.argv.slice(2);
const { give, retell, take } = (await WebAssembly.instantiate(readFileSync(module))).instance.exports;
for (const file of files) {
    readFileSync(file).forEach((byte) => give(byte));
    const told = Uint8Array.from({ length: retell() }, () => take());
    writeFileSync(join(folder, `${basename(file, ".dbr")}.txt`), told);
}
