// What web.cpp gives the page. The C++ types of the same names say what each member means.

export interface Rect {
    x: number;
    y: number;
    width: number;
    height: number;
}

export type Vec2 = [number, number];
export type Vec3 = [number, number, number];

export interface Settings {
    walls: boolean;
    steady: boolean;
    byBounce: boolean;
    torch: boolean;
    marks: boolean;
    bounces: number;
    passes: number;
    screens: number;
    shading: unknown;
}

export interface Cost {
    pixels: number;
    objects: number;
    draws: number;
}

export interface Pass {
    bounces: number;
    weight: number;
    viewport: Rect;
    /** The x and y of each corner on the screen, from 0 to 1. */
    outline: Float32Array;
    /** The x and z of its camera, and then of each corner of its glass. */
    beam: Float32Array;
}

export interface Report {
    passes: Pass[];
    planned: Cost;
    ordinary: Cost;
    mirrors: { facing: number; drawn: number };
    triangles: number;
    eye: Vec3;
    ahead: Vec3;
    /** The least x and z, and then the greatest, of each object that a mirror pass draws. */
    drawn: Float32Array;
    culled: Float32Array;
}

export interface Playground {
    enter(scene: string): void;
    /** Degrees to the left and up, and metres to the right, up and back. */
    advance(seconds: number, degrees: Vec2, metres: Vec3): void;
    draw(settings: Settings, width: number, height: number): Report;
    /** Copies a layer's corner, `width` texels wide, to a place on the picture, whose rows count from the bottom. */
    showLayer(layer: number, width: number, place: Rect): void;
}

declare global {
    const Module: {
        onRuntimeInitialized: () => void;
        GL: {
            createContext(canvas: HTMLCanvasElement, options: WebGLContextAttributes & { majorVersion: 2 }): number;
            makeContextCurrent(context: number): void;
        };
        Playground: new () => Playground;
        Shading: Record<string, unknown>;
    };
}
