/** What one camera may draw in one frame. In stereo, each eye may. */
export interface Budget {
    /** Scene renders, from 0 to 32. */
    maxPasses: number;
    /** The longest chain of mirrors in mirrors, from 0 to 32. */
    maxBounces: number;
    /** Over all passes. Past it they shrink together. */
    maxPixels: number;
    /** The pixels of the screen below which glass gets no pass. */
    minScreenArea: number;
}

/** What one call of `renderer.render` drew for the glass. */
export interface Figures {
    /** Scene renders, beside the main one. */
    passes: number;
    /** Of the passes' textures. */
    pixels: number;
    /** Below 1 if the passes shrank to fit `maxPixels`. */
    resolutionScale: number;
    /** How often glass in sight got no pass, by cause. */
    dropped: { tooSmall: number; overPasses: number; overBounces: number; overPixels: number };
    /** Why the camera, the budget or some glass was refused. */
    problem?: string;
}

/** @internal */
export function noFigures(): Figures {
    const dropped = { tooSmall: 0, overPasses: 0, overBounces: 0, overPixels: 0 };
    return { passes: 0, pixels: 0, resolutionScale: 1, dropped };
}
