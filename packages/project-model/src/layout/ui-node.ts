// A working copy of a node's UI state, which layout is free to change.
import { mat4 } from 'gl-matrix';
import type { AssetIndex } from '../assets/asset-index';
import { frameName } from '../kinds/image';
import type { Asset } from '../kinds/kind';
import { boundsOf, cornersOf, type Pair, type Rect } from '../space/bounds';
import { newMatrix, transformPoint } from '../space/transform';
import {
  type Fields,
  isFields,
  nodeOf,
  type SceneComponent,
  type SceneNode,
  SceneObject,
  type Value,
} from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Font } from './fonts';

/** Each from 0 to 255. */
export type Rgba = [red: number, green: number, blue: number, alpha: number];

/** What the nodes of one document share. */
export interface UiScope {
  nodes: Map<SceneNode, UiNode>;
  /** A class's id and those of its bases. */
  lineageOf(type: string): string[];
  /** Whether the node has a script, or a script refers to it or to one of its components. */
  usedByScript(node: SceneNode): boolean;
  assets: AssetIndex;
  fontOf(uuid: string): Font | undefined;
}

function partOf(value: Value, key: string, fallback: number): number {
  const part = isFields(value) ? value[key] : undefined;
  return typeof part === 'number' ? part : fallback;
}

function pairOf(value: Value, fallback: number = 0): Pair {
  return [
    partOf(value, 'x', partOf(value, 'width', fallback)),
    partOf(value, 'y', partOf(value, 'height', fallback)),
  ];
}

/** A component's saved fields, by type. A field that the class lacks reads as zero, false or empty. */
export class UiComponent {
  private changed: Fields | undefined;
  private readonly lineage: string[];

  constructor(
    private readonly source: SceneComponent,
    private readonly scope: UiScope,
  ) {
    this.lineage = scope.lineageOf(source.type);
  }

  /** The engine class, such as `Skeleton`. */
  get name(): string {
    return (
      this.lineage
        .find((id) => id.includes('.'))
        ?.split('.')
        .at(-1) ?? this.source.type
    );
  }

  is(type: string): boolean {
    return this.lineage.includes(type);
  }

  value(field: string): Value {
    return this.changed?.[field] ?? this.source.fields[field];
  }

  set(field: string, value: Value): void {
    this.changed = { ...this.changed, [field]: value };
  }

  number(field: string): number {
    return Number(this.value(field)) || 0;
  }

  flag(field: string): boolean {
    return Boolean(this.value(field));
  }

  text(field: string): string {
    return String(this.value(field) ?? '');
  }

  pair(field: string): Pair {
    return pairOf(this.value(field));
  }

  color(field: string): Rgba {
    const channel = (key: string): number => partOf(this.value(field), key, 255);
    return [channel('r'), channel('g'), channel('b'), channel('a')];
  }

  asset(field: string): string | undefined {
    return assetUuidOf(this.value(field));
  }

  /** The project's font of a text. Undefined for a system font, and for one that cannot be read. */
  get font(): Font | undefined {
    const uuid = this.flag('_isSystemFontUsed') && this.is('cc.RichText') ? undefined : this.asset('_font');
    return uuid === undefined ? undefined : this.scope.fontOf(uuid);
  }

  /** A frame of the sprite sheet that a field refers to. */
  frame(field: string, name: string): Asset | undefined {
    return this.scope.assets
      .byUuid(this.asset(field) ?? '')
      ?.subAssets.find((frame) => frameName(frame) === name);
  }

  /** The node that a field refers to, or the node of the component that it refers to. */
  node(field: string): UiNode | undefined {
    const value = this.value(field);
    return value instanceof SceneObject && !value.removed ? this.scope.nodes.get(nodeOf(value)) : undefined;
  }
}

export class UiNode {
  readonly children: UiNode[] = [];
  /** The enabled ones. */
  private readonly components: UiComponent[];
  active: boolean;
  position: Pair;
  readonly scale: Pair;
  readonly depthScale: number;
  readonly layer: number;
  /** Whether it has a UITransform. */
  hasSize: boolean;
  size: Pair;
  anchor: Pair;
  opacity = 1;
  /** Set where the width of some text decides. */
  sizeEstimated = false;
  placeEstimated = false;
  /** These are set by `place`. */
  readonly world = newMatrix();
  worldOpacity = 1;
  inRenderRoot = false;

  /** The stand-ins for a prefab's scene and Canvas have no `source`. */
  constructor(
    readonly source: SceneNode | undefined,
    readonly parent: UiNode | undefined,
    private readonly scope: UiScope,
  ) {
    const all = source?.components ?? [];
    const transform = all.find(({ type }) => scope.lineageOf(type).includes('cc.UITransform'))?.fields;
    this.components = all
      .filter(({ enabled }) => enabled)
      .map((component) => new UiComponent(component, scope));
    this.active = source?.active ?? true;
    this.position = pairOf(source?.fields._lpos);
    this.scale = pairOf(source?.fields._lscale, 1);
    this.depthScale = partOf(source?.fields._lscale, 'z', 1);
    this.layer = Number(source?.fields._layer ?? 0);
    this.hasSize = transform !== undefined;
    this.size = pairOf(transform?._contentSize);
    this.anchor = pairOf(transform?._anchorPoint, 0.5);
    parent?.children.push(this);
    if (source) scope.nodes.set(source, this);
  }

  get path(): string {
    return this.source?.path ?? '/';
  }

  get name(): string {
    return this.source?.name ?? '';
  }

  get estimated(): true | undefined {
    return this.sizeEstimated || this.placeEstimated || undefined;
  }

  get usedByScript(): boolean {
    return this.source !== undefined && this.scope.usedByScript(this.source);
  }

  /** The first enabled component of a class or of its subclasses. */
  component(type: string): UiComponent | undefined {
    for (const component of this.components) if (component.is(type)) return component;
    return undefined;
  }

  /** The first of itself and its ancestors that passes a test. */
  closest(test: (node: UiNode) => unknown): UiNode | undefined {
    return test(this) ? this : this.parent?.closest(test);
  }

  /** Whether it or an active descendant passes a test. */
  holds(test: (node: UiNode) => boolean): boolean {
    return this.active && (test(this) || this.children.some((child) => child.holds(test)));
  }

  isInside(ancestor: UiNode): boolean {
    return this.parent !== undefined && (this.parent === ancestor || this.parent.isInside(ancestor));
  }

  localRect(): Rect {
    return [-this.anchor[0] * this.size[0], -this.anchor[1] * this.size[1], ...this.size];
  }

  /** The upright box round its own rectangle, children left out. */
  worldRect(): Rect {
    return boundsOf(cornersOf(this.localRect()).map((corner) => transformPoint(this.world, corner)));
  }

  /** Works out what it inherits, once its parent is placed. */
  place(): void {
    const { _lrot, _lpos } = this.source?.fields ?? {};
    const rotation = [...pairOf(_lrot), partOf(_lrot, 'z', 0), partOf(_lrot, 'w', 1)];
    const position = [...this.position, partOf(_lpos, 'z', 0)];
    mat4.fromRotationTranslationScale(this.world, rotation, position, [...this.scale, this.depthScale]);
    if (this.parent) mat4.multiply(this.world, this.parent.world, this.world);
    const alpha = (this.component('cc.UIRenderer')?.color('_color')[3] ?? 255) / 255;
    const faded = (this.component('cc.UIOpacity')?.number('_opacity') ?? 255) / 255;
    this.worldOpacity = (this.parent?.worldOpacity ?? 1) * this.opacity * alpha * faded;
    this.inRenderRoot ||= Boolean(this.parent?.inRenderRoot || this.component('cc.RenderRoot2D'));
    this.placeEstimated ||= this.parent?.placeEstimated ?? false;
  }
}
