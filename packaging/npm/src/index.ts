export type { Budget, Figures } from "./budget.js";
export { Glass, type GlassOptions } from "./glass.js";
export { type Mirrors, mirrorsOf } from "./mirrors.js";
export { Reflector, type ReflectorOptions } from "./reflector.js";
