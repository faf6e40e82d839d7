// The installed package in the tools that users have, with no configuration.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { app, openPage, packageFolder } from "./browser.js";

const example = join(app, "example");
cpSync(join(packageFolder, "example"), example, { recursive: true });

function run(tool, ...flags) {
    execFileSync(join(packageFolder, "node_modules/.bin", tool), flags, { cwd: app, stdio: "inherit" });
}

/** The example must draw with our Reflector, within the default budget, and then with the stock one. */
async function checkExample(context, addressOf) {
    const { page, origin, complaints, close } = await openPage();
    context.after(close);
    await page.goto(addressOf(origin));
    const rendersOf = async (name) => Number(await page.locator(`#${name} .renders:not(:empty)`).textContent());
    const ours = await rendersOf("mirrorcam");
    await page.getByLabel("three.js").check();
    const stock = await rendersOf("three");
    assert.ok(ours > 1 && ours <= 17 && stock > ours, `${ours} and ${stock} renders`);
    assert.deepEqual(complaints, []);
}

test("The example runs in Vite's server", async (context) => {
    const { createServer } = await import(createRequire(join(packageFolder, "package.json")).resolve("vite"));
    const server = await createServer({ root: example, logLevel: "error", server: { host: "127.0.0.1" } });
    context.after(() => server.close());
    await server.listen();
    await checkExample(context, () => server.resolvedUrls.local[0]);
});

test("The example runs as Vite builds it", async (context) => {
    run("vite", "build", "example", "--base=./", "--logLevel=error");
    await checkExample(context, (origin) => `${origin}/example/dist/index.html`);
});

test("The example runs as esbuild bundles it", async (context) => {
    run("esbuild", "example/main.ts", "--bundle", "--outfile=example/bundle.js", "--log-level=warning");
    const page = readFileSync(join(example, "index.html"), "utf8");
    writeFileSync(
        join(example, "bundled.html"),
        page.replace('type="module" src="./main.ts"', 'defer src="bundle.js"'),
    );
    await checkExample(context, (origin) => `${origin}/example/bundled.html`);
});

test("The shipped types check the example, and take our Reflector where the stock one is asked for", () => {
    writeFileSync(
        join(example, "drop_in.ts"),
        `import { Reflector, type ReflectorOptions } from "mirrorcam/three";
        import type * as stock from "three/addons/objects/Reflector.js";
        export const same: typeof stock.Reflector = Reflector;
        export const options: ReflectorOptions = {} as stock.ReflectorOptions;`,
    );
    const flags = ["--noEmit", "--strict", "--module", "nodenext", "--ignoreConfig"];
    run("tsc", ...flags, "example/main.ts", "example/drop_in.ts");
});

test("The module is at most 120 KB gzipped, and has the library's version", () => {
    const installed = join(app, "node_modules/mirrorcam");
    assert.ok(gzipSync(readFileSync(join(installed, "dist/three.js"))).length <= 120_000);
    const header = readFileSync(join(packageFolder, "../../include/mirrorcam/version.hpp"), "utf8");
    const version = [...header.matchAll(/VERSION_[A-Z]+ (\d+)$/gm)].map((match) => match[1]).join(".");
    assert.equal(JSON.parse(readFileSync(join(installed, "package.json"))).version, version);
});
