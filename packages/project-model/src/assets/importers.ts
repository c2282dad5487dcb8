interface Importer {
  /** The class that its assets load as. */
  type: string;
  /** The importer's version in Creator 3.8.8. */
  ver: string;
}

const IMPORTERS = new Map<string, Importer>(
  Object.entries({
    '*': ['cc.Asset', '1.0.0'],
    'animation-clip': ['cc.AnimationClip', '2.0.4'],
    'animation-graph': ['cc.animation.AnimationGraph', '1.2.0'],
    'animation-graph-variant': ['cc.animation.AnimationGraphVariant', '1.0.0'],
    'animation-mask': ['cc.animation.AnimationMask', '1.0.0'],
    'audio-clip': ['cc.AudioClip', '1.0.0'],
    'auto-atlas': ['cc.SpriteAtlas', '1.0.8'],
    'bitmap-font': ['cc.BitmapFont', '1.0.6'],
    buffer: ['cc.BufferAsset', '1.0.3'],
    directory: ['cc.Asset', '1.2.0'],
    dragonbones: ['dragonBones.DragonBonesAsset', '1.0.2'],
    'dragonbones-atlas': ['dragonBones.DragonBonesAtlasAsset', '1.0.2'],
    effect: ['cc.EffectAsset', '1.7.1'],
    'effect-header': ['cc.Asset', '1.0.7'],
    'erp-texture-cube': ['cc.TextureCube', '1.0.10'],
    fbx: ['cc.Asset', '2.3.14'],
    gltf: ['cc.Asset', '2.3.14'],
    'gltf-animation': ['cc.AnimationClip', '1.0.18'],
    'gltf-embeded-image': ['cc.ImageAsset', '1.0.3'],
    'gltf-material': ['cc.Material', '1.0.14'],
    'gltf-mesh': ['cc.Mesh', '1.1.1'],
    'gltf-scene': ['cc.Prefab', '1.0.14'],
    'gltf-skeleton': ['cc.Skeleton', '1.0.1'],
    image: ['cc.ImageAsset', '1.0.27'],
    'instantiation-animation': ['cc.AnimationClip', '1.0.0'],
    'instantiation-material': ['cc.Material', '1.0.0'],
    'instantiation-mesh': ['cc.Mesh', '1.0.0'],
    'instantiation-skeleton': ['cc.Skeleton', '1.0.0'],
    javascript: ['cc.Script', '4.0.24'],
    json: ['cc.JsonAsset', '2.0.1'],
    'label-atlas': ['cc.LabelAtlas', '1.0.1'],
    material: ['cc.Material', '1.0.21'],
    particle: ['cc.ParticleAsset', '1.0.2'],
    'physics-material': ['cc.PhysicsMaterial', '1.0.1'],
    prefab: ['cc.Prefab', '1.1.50'],
    'render-pipeline': ['cc.RenderPipeline', '1.0.0'],
    'render-texture': ['cc.RenderTexture', '1.2.1'],
    'rt-sprite-frame': ['cc.SpriteFrame', '1.0.0'],
    scene: ['cc.SceneAsset', '1.1.50'],
    'spine-data': ['sp.SkeletonData', '1.2.7'],
    'sprite-atlas': ['cc.SpriteAtlas', '1.0.8'],
    'sprite-frame': ['cc.SpriteFrame', '1.0.12'],
    terrain: ['cc.TerrainAsset', '1.1.50'],
    text: ['cc.TextAsset', '1.0.1'],
    texture: ['cc.Texture2D', '1.0.22'],
    'texture-cube': ['cc.TextureCube', '1.0.4'],
    'texture-cube-face': ['cc.ImageAsset', '1.0.0'],
    'tiled-map': ['cc.TiledMapAsset', '1.0.2'],
    'ttf-font': ['cc.TTFFont', '1.0.1'],
    typescript: ['cc.Script', '4.0.24'],
    'video-clip': ['cc.VideoClip', '1.0.0'],
  } satisfies Record<string, [string, string]>).map(([name, [type, ver]]) => [name, { type, ver }]),
);

export function importerNamed(name: string): Importer {
  return IMPORTERS.get(name) ?? { type: 'cc.Asset', ver: '1.0.0' };
}

export function isImporter(name: string): boolean {
  return IMPORTERS.has(name);
}
