// Usage: bench.js GALLERY_JSON. It prints the table for three.js in docs/performance.md.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { app, call, openPage } from "./browser.js";

const { page, close } = await openPage();
try {
    const rows = await call(page, "bench.js", "measure", readFileSync(process.argv[2], "utf8"));
    console.log(
        "\n| A frame in three.js | Scene renders | Draw calls | ms | Stock / ours |\n| --- | --- | --- | --- | --- |",
    );
    for (const [name, stock, ours] of rows) {
        const cells = ["renders", "calls", "ms"].map((key) => `${Math.round(stock[key])} → ${Math.round(ours[key])}`);
        console.log(`| ${name} | ${cells.join(" | ")} | ${(stock.ms / ours.ms).toPrecision(3)} |`);
    }
    const module = join(app, "node_modules/mirrorcam/dist/three.js");
    console.log(
        `\nThe module has ${statSync(module).size} bytes, and ${gzipSync(readFileSync(module)).length} gzipped.`,
    );
} finally {
    await close();
}
