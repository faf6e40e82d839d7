// The build bundles these files as strings: the first in base64.
declare module "*.deflate" {
    const base64: string;
    export default base64;
}

declare module "*.glsl" {
    const text: string;
    export default text;
}
