// What play.py adds to the playground's page: a clock that it moves by hand, and ways to read the page.
let waiting;
let now = 0;
const pictures = {};
window.requestAnimationFrame = (callback) => { waiting = callback; };
const pause = () => new Promise((resume) => setTimeout(resume, 20));

// Until the page has started its frames, or has said why it cannot. A page that is half parsed has no notice yet.
async function loaded() {
    while (!waiting && (document.querySelector("#notice")?.textContent ?? "loading").includes("loading")) await pause();
}

async function advance(count, milliseconds = 100) {
    for (let i = 0; i < count; ++i) {
        drawsToTextures = 0;
        waiting(now += milliseconds);
    }
    // WebGL forgets its picture once that is shown.
    for (const shown of document.querySelectorAll("canvas")) {
        pictures[shown.id] = new OffscreenCanvas(shown.width, shown.height).getContext("2d");
        pictures[shown.id].drawImage(shown, 0, 0);
    }
}

function encoded(id) {
    const {width, height} = pictures[id].canvas;
    const bytes = [...new Uint8Array(Uint32Array.of(width, height).buffer), ...pictures[id].getImageData(0, 0, width, height).data];
    return btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
}

function middleOf(name, value) {
    const label = document.querySelector(`[name="${name}"]${value && `[value="${value}"]`}`).closest("label");
    label.scrollIntoView({block: "center"});
    const {x, y, width, height} = label.getBoundingClientRect();
    return `${Math.round(x + width / 2)} ${Math.round(y + height / 2)}`;
}

// In the last frame, as WebGL itself counts them.
let drawsToTextures = 0;
for (const name of ["drawArrays", "drawElementsInstanced"]) {
    const draw = WebGL2RenderingContext.prototype[name];
    WebGL2RenderingContext.prototype[name] = function (...given) {
        if (this.getParameter(this.FRAMEBUFFER_BINDING)) ++drawsToTextures;
        draw.apply(this, given);
    };
}

const shown = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
const textOf = (selector) => shown(selector).map((element) => element.innerText).join(" ");

// The passes; the planned and the ordinary pixels, objects and draws; and WebGL's count of draws.
function figures() {
    const cells = shown("#passes, [data-cost] td:not(:last-child)").map((cell) => cell.innerText.replaceAll(",", ""));
    return [...cells.map((text) => parseFloat(text) * ({K: 1e3, M: 1e6}[text.at(-1)] ?? 1)), drawsToTextures].join(" ");
}

// The shortest side of anything that a finger must hit.
function smallestTarget() {
    return Math.min(...shown("label, button, #stick").flatMap((element) => [element.offsetWidth, element.offsetHeight]));
}

// The text that is wider than its box, or off the screen. The form scrolls up and down.
function cutOff() {
    const isCut = (element) => {
        const {left, right, top, bottom} = element.getBoundingClientRect();
        const isOff = left < 0 || right > innerWidth || (!element.closest("form") && (top < 0 || bottom > innerHeight));
        return isOff || element.scrollWidth > element.clientWidth;
    };
    return shown("h1, h2, p, figcaption, label, button, th, td, pre").filter(isCut).map((element) => element.innerText).join(" | ");
}
