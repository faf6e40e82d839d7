// The panel beside the picture: its switches, and the figures of the last frame.
import { find, write } from "./dom.js";
import type { Report, Settings } from "./playground.js";

export const form = find("#form", HTMLFormElement);

const ample = { passes: 32, screens: 16 };
const budgets: Record<string, Partial<typeof ample>> = {
    four: { passes: 4 },
    one: { passes: 1 },
    sixteenth: { screens: 1 / 16 },
};

export function readSettings(): Settings & { insets: boolean } {
    const data = new FormData(form);
    return {
        walls: data.has("walls"),
        steady: data.has("steady"),
        byBounce: data.has("byBounce"),
        torch: data.has("torch"),
        marks: data.has("marks"),
        insets: data.has("insets"),
        bounces: Number(data.get("bounces")),
        shading: Module.Shading[String(data.get("shading"))],
        ...ample,
        ...budgets[String(data.get("budget"))],
    };
}

/** Shows what there is to try in the chosen scene, and gives its name. */
export function describeScene(): string {
    const name = String(new FormData(form).get("scene"));
    for (const text of form.querySelectorAll<HTMLElement>("[data-scene]")) text.hidden = text.dataset.scene !== name;
    return name;
}

const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function showFigures({ passes, planned, ordinary, mirrors, triangles }: Report): void {
    for (const name of ["pixels", "objects", "draws"] as const) {
        const cells = form.querySelectorAll(`[data-cost="${name}"] td`);
        const { format } = name === "pixels" ? compact : whole;
        write(cells[0], format(planned[name]));
        write(cells[1], format(ordinary[name]));
        write(cells[2], ordinary[name] > 0 ? `${Math.floor(100 * (1 - planned[name] / ordinary[name]))}%` : "–");
    }
    const counts = { passes: passes.length, triangles, facing: mirrors.facing, drawn: mirrors.drawn };
    for (const [id, number] of Object.entries(counts)) write(find(`#${id}`, HTMLElement), whole.format(number));
}
