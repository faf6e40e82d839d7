// Starts the playground, and runs its frames.
import { Controls } from "./controls.js";
import { drawLayers, drawMap, drawOutlines } from "./diagrams.js";
import { find } from "./dom.js";
import { describeScene, form, readSettings, showFigures } from "./form.js";
import type { Playground } from "./playground.js";

const metresASecond = 2;

const stage = find("#stage", HTMLElement);
const picture = find("#picture", HTMLCanvasElement);
const outlines = find("#outlines", HTMLCanvasElement);
const insets = find("#insets", HTMLElement);
const notice = find("#notice", HTMLElement);

function stop(reason: string): void {
    stage.hidden = form.hidden = true;
    notice.hidden = false;
    notice.textContent = reason;
}

function resize(): void {
    // Beyond 1920 pixels a side, a pass would outgrow the atlas.
    const density = Math.min(devicePixelRatio, 1920 / Math.max(stage.clientWidth, stage.clientHeight));
    const width = Math.max(1, Math.round(stage.clientWidth * density));
    const height = Math.max(1, Math.round(stage.clientHeight * density));
    for (const canvas of [picture, outlines]) {
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    }
}

function drawFrame(playground: Playground, controls: Controls, seconds: number): void {
    resize();
    playground.advance(seconds, controls.takeTurn(seconds), controls.step(metresASecond * seconds));
    const settings = readSettings();
    const report = playground.draw(settings, picture.width, picture.height);

    showFigures(report);
    drawOutlines(outlines, settings.marks ? report.passes : []);
    find("#legend", HTMLElement).hidden = !settings.marks;
    insets.hidden = !settings.insets;
    // The style hides them too, on a small screen.
    if (insets.clientWidth === 0) return;
    drawMap(report);
    drawLayers(playground, outlines, report.passes);
}

function start(): void {
    const context = Module.GL.createContext(picture, { majorVersion: 2, alpha: false, antialias: false, depth: true });
    if (!context) {
        stop(
            "This browser has no WebGL2, which the playground needs. Turn on its hardware acceleration, " +
                "or try a current Chrome, Edge, Firefox or Safari.",
        );
        return;
    }
    Module.GL.makeContextCurrent(context);
    picture.addEventListener("webglcontextlost", () => stop("The browser took WebGL2 away. Reload the page."));
    const playground = new Module.Playground();
    const controls = new Controls(picture);
    playground.enter(describeScene());
    // A click, unlike a change, also restarts the scene that is already chosen.
    for (const choice of form.querySelectorAll("[name=scene]")) {
        choice.addEventListener("click", () => playground.enter(describeScene()));
    }
    // After a mouse or a finger has used the form, the arrows turn the head again.
    form.onpointerup = () => setTimeout(() => picture.focus({ preventScroll: true }));

    [stage.hidden, form.hidden, notice.hidden] = [false, false, true];
    const run = (now: number, last = now): void => {
        // After a long pause, the player does not leap.
        drawFrame(playground, controls, Math.min((now - last) / 1000, 0.25));
        if (!stage.hidden) requestAnimationFrame((next) => run(next, now));
    };
    requestAnimationFrame(run);
}

addEventListener("error", (event) => stop(`The playground stopped: ${event.message}`));
addEventListener("unhandledrejection", (event) => stop(`The playground stopped: ${event.reason}`));
Module.onRuntimeInitialized = start;
