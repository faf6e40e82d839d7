// Keys, and a mouse or fingers on the picture, the stick and the buttons beside it.
import { find } from "./dom.js";
import type { Vec2, Vec3 } from "./playground.js";

const degreesAPixel = 0.3;
const degreesASecond = 100;

/** Follows each pointer that goes down on an element. `moved` gets its last event and this one. */
function follow(element: HTMLElement, moved: (last: PointerEvent, now: PointerEvent) => void, lifted?: () => void) {
    const pointers = new Map<number, PointerEvent>();
    element.onpointerdown = (event) => {
        element.setPointerCapture(event.pointerId);
        pointers.set(event.pointerId, event);
        moved(event, event);
    };
    element.onpointermove = (event) => {
        const last = pointers.get(event.pointerId);
        if (!last) return;
        pointers.set(event.pointerId, event);
        moved(last, event);
    };
    element.onpointerup = element.onpointercancel = (event) => {
        pointers.delete(event.pointerId);
        lifted?.();
    };
    element.oncontextmenu = (event) => event.preventDefault();
}

export class Controls {
    /** Keys by their `code`, which is their place on any keyboard, and buttons by their id. */
    private readonly held = new Set<string>();
    private dragged: Vec2 = [0, 0];
    private stick: Vec2 = [0, 0];

    constructor(picture: HTMLCanvasElement) {
        addEventListener("keydown", (event) => {
            // In the form, the arrows choose.
            const chooses = event.target instanceof HTMLInputElement && event.code.startsWith("Arrow");
            if (!(chooses || event.ctrlKey || event.metaKey || event.altKey)) this.held.add(event.code);
        });
        addEventListener("keyup", (event) => this.held.delete(event.code));
        addEventListener("blur", () => this.held.clear());

        follow(picture, (last, now) => {
            this.dragged = [this.dragged[0] + now.clientX - last.clientX, this.dragged[1] + now.clientY - last.clientY];
        });
        const base = find("#stick", HTMLElement);
        follow(
            base,
            (_, now) => {
                const { x, y, width } = base.getBoundingClientRect();
                const [right, down] = [now.clientX - x - width / 2, now.clientY - y - width / 2];
                const reach = Math.max(width / 2, Math.hypot(right, down));
                this.tilt([right / reach, down / reach]);
            },
            () => this.tilt([0, 0]),
        );
        for (const id of ["up", "down"]) {
            follow(
                find(`#${id}`, HTMLElement),
                () => this.held.add(id),
                () => this.held.delete(id),
            );
        }
    }

    /** Degrees to the left and up, since the last call. */
    takeTurn(seconds: number): Vec2 {
        const [right, down] = this.dragged;
        this.dragged = [0, 0];
        const byKeys = degreesASecond * seconds;
        return [
            this.axis("ArrowLeft", "ArrowRight") * byKeys - right * degreesAPixel,
            this.axis("ArrowUp", "ArrowDown") * byKeys - down * degreesAPixel,
        ];
    }

    /** To the right, up and back, and no longer than `metres`. */
    step(metres: number): Vec3 {
        const right = this.axis("KeyD", "KeyA") + this.stick[0];
        const up = this.axis("KeyE", "KeyQ") + this.axis("up", "down");
        const back = this.axis("KeyS", "KeyW") + this.stick[1];
        const scale = metres / Math.max(1, Math.hypot(right, up, back));
        return [right * scale, up * scale, back * scale];
    }

    private axis(more: string, less: string): number {
        return Number(this.held.has(more)) - Number(this.held.has(less));
    }

    private tilt(stick: Vec2): void {
        this.stick = stick;
        find("#knob", HTMLElement).style.translate = `${50 * stick[0]}% ${50 * stick[1]}%`;
    }
}
