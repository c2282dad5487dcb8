import type { Model } from './model';

/** A sub-asset that the import of a model makes. */
export interface ModelPart {
  name: string;
  importer: string;
  userData: Record<string, number>;
}

/** If any two are the same, each gets its place after a run of dashes that none ends in. */
function distinctNames(items: { name?: string }[], unnamed: string): string[] {
  const names = items.map(({ name }) => name ?? `Unnamed${unnamed}`);
  if (new Set(names).size === names.length) return names;
  let dashes = '-';
  while (names.some((name) => name.endsWith(dashes))) dashes += '-';
  return names.map((name, place) => `${name}${dashes}${place}`);
}

function named<Item extends { name?: string }>(
  items: Item[],
  noun: string,
  importer: string,
  measures: (item: Item) => Record<string, number> = () => ({}),
): ModelPart[] {
  return distinctNames(items, noun).map((name, gltfIndex) => ({
    name: `${name}.${noun.toLowerCase()}`,
    importer,
    userData: { gltfIndex, ...measures(items[gltfIndex] as Item) },
  }));
}

/** All but the clips, which come from the meta's splits. `stem` is the file's name without its extension. */
export function partsOf(
  model: Model,
  stem: string,
): Record<'meshes' | 'skeletons' | 'images' | 'textures' | 'materials' | 'scenes', ModelPart[]> {
  return {
    meshes: named(model.meshes, 'Mesh', 'gltf-mesh', ({ triangles }) => ({ triangleCount: triangles })),
    skeletons: named(model.skins, 'Skeleton', 'gltf-skeleton', ({ joints }) => ({
      jointsLength: joints.length,
    })),
    images: named(model.images, 'Image', 'gltf-embeded-image').filter(
      (_, place) => model.images[place]?.embedded,
    ),
    // Creator keeps the values that a texture already has, so it gets none.
    textures: named(model.textures, 'Texture', 'texture').map((part) => ({ ...part, userData: {} })),
    materials: named(model.materials, 'Material', 'gltf-material'),
    scenes: named([{ name: stem }], 'Prefab', 'gltf-scene'),
  };
}

/** Each take, with the name of the one clip that a first import makes of it. `Hero@Run.fbx` names its only clip. */
export function takesOf(model: Model, stem: string): { name: string; duration: number; clip: string }[] {
  const fallbacks = distinctNames(model.animations, 'Animation');
  const [, ...suffixes] = rootName(stem).split('@');
  return model.animations.map(({ name: given, duration }, place) => {
    const name = given || (fallbacks[place] as string);
    return { name, duration, clip: (model.animations.length === 1 && suffixes.at(-1)) || name };
  });
}

/** The importer takes an extension off the file's name twice. */
export function rootName(stem: string): string {
  return stem.replace(/(?<=.)\.[^.]*$/, '');
}
