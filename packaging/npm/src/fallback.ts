import { type Color, DataTexture, SRGBColorSpace, type Texture } from "three";

/** One texel of a colour, for glass that has no pass. */
export class Fallback {
    private readonly texel = new Uint8Array(4);
    private readonly map = new DataTexture(this.texel, 1, 1);
    private hex = -1;

    constructor(private readonly color: Color) {
        this.map.colorSpace = SRGBColorSpace;
    }

    texture(): Texture {
        const hex = this.color.getHex();
        if (hex !== this.hex) {
            this.hex = hex;
            this.texel.set([hex >> 16, hex >> 8, hex, 255]);
            this.map.needsUpdate = true;
        }
        return this.map;
    }

    dispose(): void {
        this.map.dispose();
    }
}
