// Chromium on its software driver, and a server for the program's folder that MIRRORCAM_APP names.
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";

export const app = process.env.MIRRORCAM_APP;
export const packageFolder = join(import.meta.dirname, "../../packaging/npm");
const { chromium } = createRequire(join(packageFolder, "package.json"))("playwright-core");

const imports = {
    three: "/node_modules/three/build/three.module.js",
    "three/webgpu": "/node_modules/three/build/three.webgpu.js",
    "three/addons/": "/node_modules/three/examples/jsm/",
    "mirrorcam/three": "/node_modules/mirrorcam/dist/three.js",
};
const blankPage = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script><body>`;

async function respond({ url }, response) {
    const path = new URL(url, "http://localhost").pathname;
    const file = join(path.startsWith("/pages/") ? import.meta.dirname : app, path);
    const body = path === "/" ? blankPage : await readFile(file).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "Content-Type": path.endsWith(".js") ? "text/javascript" : "text/html" });
    response.end(body);
}

/** Gives a blank page with an import map, its address, what it has complained of, and the way to close it. */
export async function openPage() {
    const server = createServer(respond);
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    const browser = await chromium.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--js-flags=--expose-gc"],
    });
    const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
        if (/THREE\.WebGLProgram|GL_INVALID|WebGL: INVALID/.test(message.text())) complaints.push(message.text());
    });
    const origin = `http://127.0.0.1:${server.address().port}`;
    await page.goto(origin);
    const close = async () => {
        await browser.close();
        server.close();
    };
    return { page, origin, complaints, close };
}

/** Calls an export of a module in pages/. */
export function call(page, module, name, argument) {
    return page.evaluate(
        async ([module, name, argument]) => (await import(`/pages/${module}`))[name](argument),
        [module, name, argument],
    );
}
