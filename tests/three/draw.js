// Usage: draw.js JOB RESULT. It draws a job of traced_test.cpp, and writes the pixels.
import { readFileSync, writeFileSync } from "node:fs";
import { call, openPage } from "./browser.js";

const [job, result] = process.argv.slice(2);
const { page, close } = await openPage();
try {
    writeFileSync(result, Buffer.from(await call(page, "traced.js", "drawJob", readFileSync(job, "utf8")), "base64"));
} finally {
    await close();
}
