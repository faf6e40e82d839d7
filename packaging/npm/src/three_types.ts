// three.js tells its subclasses apart by their members, so these types have every subclass's as optional.
import type {
    BatchedMesh,
    InstancedMesh,
    Material,
    Mesh,
    MeshPhysicalMaterial,
    ShaderMaterial,
    SkinnedMesh,
} from "three";

type Extra<Subclass, Base> = Partial<Omit<Subclass, keyof Base>>;

export type AnyMesh = Mesh & Extra<InstancedMesh, Mesh> & Extra<SkinnedMesh, Mesh> & Extra<BatchedMesh, Mesh>;
export type AnyMaterial = Material & Extra<MeshPhysicalMaterial, Material> & Extra<ShaderMaterial, Material>;
