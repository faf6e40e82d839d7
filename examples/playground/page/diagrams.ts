// Shows a plan: each pass's outline on the picture, its camera from above, and its place in the render target.
import { find } from "./dom.js";
import type { Pass, Playground, Report } from "./playground.js";

const style = getComputedStyle(document.documentElement);
const colors = [1, 2, 3, 4].map((bounce) => style.getPropertyValue(`--bounce-${bounce}`));

function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser has no 2D canvas.");
    return pen;
}

function cleared(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
    const pen = penOf(canvas);
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.globalAlpha = 1;
    return pen;
}

function beginPass(pen: CanvasRenderingContext2D, pass: Pass): void {
    pen.strokeStyle = pen.fillStyle = colors[Math.min(pass.bounces, colors.length) - 1] ?? "";
    pen.globalAlpha = pass.weight;
    pen.beginPath();
}

function* groups(numbers: Float32Array, size: number): Generator<number[]> {
    for (let first = 0; first < numbers.length; first += size) yield [...numbers.subarray(first, first + size)];
}

export function drawOutlines(canvas: HTMLCanvasElement, passes: Pass[]): void {
    // Chromium can drop a frame in which a canvas is only cleared.
    canvas.style.visibility = passes.length > 0 ? "visible" : "hidden";
    const pen = cleared(canvas);
    pen.lineWidth = (2 * canvas.width) / canvas.clientWidth;
    pen.lineJoin = "round";
    for (const pass of passes) {
        beginPass(pen, pass);
        for (const [x = 0, y = 0] of groups(pass.outline, 2)) pen.lineTo(x * canvas.width, y * canvas.height);
        pen.closePath();
        pen.stroke();
    }
}

/** It is centred on the eye, with -Z up. */
export function drawMap({ eye, ahead, passes, drawn, culled }: Report): void {
    const metres = 32;
    const pen = cleared(find("#map", HTMLCanvasElement));
    pen.scale(pen.canvas.width / metres, pen.canvas.height / metres);
    pen.translate(metres / 2 - eye[0], metres / 2 - eye[2]);
    for (const [boxes, color] of [
        [culled, "#4a5263"],
        [drawn, "#eef1f6"],
    ] as const) {
        pen.fillStyle = color;
        for (const [x0 = 0, z0 = 0, x1 = 0, z1 = 0] of groups(boxes, 4)) pen.fillRect(x0, z0, x1 - x0, z1 - z0);
    }
    pen.lineWidth = 0.08;
    for (const pass of passes) {
        const [[x = 0, z = 0] = [], ...corners] = groups(pass.beam, 2);
        beginPass(pen, pass);
        for (const [toX = 0, toZ = 0] of corners) {
            pen.moveTo(x, z);
            pen.lineTo(toX, toZ);
        }
        pen.stroke();
        pen.fillRect(x - 0.3, z - 0.3, 0.6, 0.6);
    }
    // The player is an arrowhead.
    pen.translate(eye[0], eye[2]);
    pen.rotate(Math.atan2(ahead[2], ahead[0]));
    pen.globalAlpha = 1;
    pen.fillStyle = "#ff5a47";
    pen.fill(new Path2D("M 1 0 L -0.6 0.6 L -0.3 0 L -0.6 -0.6"));
}

/** Bounce 1 has overwritten the other odd ones by now, and bounce 2 the even ones. */
export function drawLayers(playground: Playground, outlines: HTMLCanvasElement, passes: Pass[]): void {
    document.querySelectorAll<HTMLElement>(".layer").forEach((figure, layer) => {
        const own = passes.filter(({ bounces }) => bounces === layer + 1);
        figure.hidden = own.length === 0;
        const box = figure.firstElementChild?.getBoundingClientRect();
        if (figure.hidden || !box) return;
        const whole = outlines.getBoundingClientRect();
        const pixels = (length: number) => Math.round((length * outlines.width) / whole.width);
        const [x, y] = [pixels(box.left - whole.left), pixels(whole.bottom - box.bottom)];
        const [width, height] = [pixels(box.width), pixels(box.height)];

        // Only the corner that is in use, in steps so that it holds still.
        const reaches = own.flatMap(({ viewport: at }) => [at.x + at.width, ((at.y + at.height) * width) / height]);
        const texels = 256 * Math.ceil(Math.max(...reaches) / 256);
        playground.showLayer(layer, texels, { x, y, width, height });

        outlines.style.visibility = "visible";
        const pen = penOf(outlines);
        pen.setTransform(width / texels, 0, 0, -width / texels, x, outlines.height - y);
        pen.clearRect(0, 0, texels, (texels * height) / width);
        pen.lineWidth = texels / width;
        for (const pass of own) {
            beginPass(pen, pass);
            pen.strokeRect(pass.viewport.x, pass.viewport.y, pass.viewport.width, pass.viewport.height);
        }
    });
}
