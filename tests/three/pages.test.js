// Runs the `tests` of the modules in pages/, in the browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage } from "./browser.js";

test("In Chromium, by an import map", async (context) => {
    const { page, complaints, close } = await openPage();
    context.after(close);
    for (const module of ["drop_in.js", "programs.js", "glass.js", "plans.js", "lifetime.js"]) {
        const url = `/pages/${module}`;
        const names = await page.evaluate(async (url) => Object.keys((await import(url)).tests), url);
        for (const name of names.filter((each) => each.includes(process.env.MIRRORCAM_ONLY ?? ""))) {
            await context.test(name, async () => {
                complaints.length = 0;
                await page.evaluate(
                    async ([url, name]) => {
                        const { disposeRenderers } = await import("/pages/support.js");
                        try {
                            await (await import(url)).tests[name]();
                        } finally {
                            disposeRenderers();
                        }
                    },
                    [url, name],
                );
                assert.deepEqual(complaints, []);
            });
        }
    }
});
