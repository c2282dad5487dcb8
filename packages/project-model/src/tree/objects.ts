import type { CocosDocument, ElementList } from '../documents/document';
import type { JsonObject } from '../json';

/**
 * A saved value with its links followed: nodes and components are the tree's own objects, nested objects
 * stand in place with their `__type__`, and an asset is `{__uuid__}`. Values are shared, so never change one.
 */
export type Value = undefined | null | boolean | number | string | SceneObject | Value[] | Fields;
export interface Fields {
  [key: string]: Value;
}

export function isFields(value: Value): value is Fields {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof SceneObject)
  );
}

/** One use of a prefab or model. */
export interface Instance {
  root: SceneNode;
  prefabUuid: string;
  fileId: string;
  /** `unknown` is a model that Creator has not imported and we cannot read; `missing` is a prefab that is gone. */
  content: 'expanded' | 'unknown' | 'missing';
  /** The document that holds the instance, and the position of its `cc.PrefabInstance` there. */
  document: CocosDocument;
  element: number;
  /** What its overrides can address, by `targetKey(localID)`. */
  readonly targets: Map<string, SceneObject>;
  /** Set while it holds this prefab's content, changed by nothing but the property overrides in `document`. */
  plain?: Outline;
}

/** What every copy of one version of a prefab holds. */
export interface Outline {
  /** The `targetKey` of each node below the root, in the order of `visitLastFirst`. */
  addresses: string[];
  componentTypes: ReadonlySet<string>;
  levels: number;
}

/** The components and children of an instance's root, which are made when they are first asked for. */
export interface Fold {
  outline: Outline;
  /** What makes them, in order. */
  steps: (() => void)[];
}

export function targetKey(localID: readonly string[]): string {
  return localID.length === 1 ? (localID[0] as string) : localID.join('|');
}

export interface FieldSource {
  readonly list: ElementList;
  /** By element. */
  readonly objects: readonly (SceneObject | undefined)[];
  fieldsOf(element: JsonObject): Fields;
}

export abstract class SceneObject {
  /** Identity within a document. It survives saving, renumbering, renaming and moving. */
  key = '';
  /** Its position in the tree's own document. Content that a prefab supplies has none; an instance root has its stub's. */
  element: number | undefined;
  /** The instance, written in the tree's own document, that supplies it. Edits to it are overrides there. */
  owner: Instance | undefined;
  /** Its address within `owner`. */
  localID: string[] | undefined;
  /** Taken out of the tree; a reference to it counts as null. */
  removed = false;
  /** Whether an override or an edit has reached its fields, so that `saved` does not tell what they are. */
  isAltered = false;
  private resolved: Fields | undefined;
  private pending: (() => void)[] | undefined;

  constructor(
    /** The element that first wrote it, perhaps in a prefab. */
    readonly saved: JsonObject,
    readonly source: FieldSource,
    readonly fileId: string | undefined,
  ) {}

  /** Its `__type__`. */
  get type(): string {
    return String(this.saved.__type__);
  }

  /** By saved name, with overrides applied and the engine's defaults filled in; links of the tree itself are left out. */
  get fields(): Fields {
    if (this.resolved) return this.resolved;
    this.resolved = this.source.fieldsOf(this.saved);
    for (const change of this.pending?.splice(0) ?? []) change();
    return this.resolved;
  }

  /** Puts a change to the fields off until they are read; most objects of most instances never are. */
  beforeRead(change: () => void): void {
    this.isAltered = true;
    if (this.resolved) change();
    else if (this.pending) this.pending.push(change);
    else this.pending = [change];
  }
}

export class SceneComponent extends SceneObject {
  constructor(
    saved: JsonObject,
    source: FieldSource,
    fileId: string | undefined,
    readonly node: SceneNode,
  ) {
    super(saved, source, fileId);
  }

  get enabled(): boolean {
    return this.fields._enabled !== false;
  }
}

export class SceneNode extends SceneObject {
  /** The short id that agents use. */
  id = '';
  parent: SceneNode | undefined;
  /** Set on the root of an instance, nested ones too. */
  instance: Instance | undefined;
  /** Most writes and small reads never look into most instances. */
  fold: Fold | undefined;
  private madeChildren: SceneNode[] = [];
  private madeComponents: SceneComponent[] = [];

  unfold(): void {
    const { fold } = this;
    if (!fold) return;
    this.fold = undefined;
    for (const step of fold.steps) step();
  }

  get children(): SceneNode[] {
    if (this.fold) this.unfold();
    return this.madeChildren;
  }

  get components(): SceneComponent[] {
    if (this.fold) this.unfold();
    return this.madeComponents;
  }

  set components(components: SceneComponent[]) {
    this.unfold();
    this.madeComponents = components;
  }

  get name(): string {
    return String(this.fields._name ?? '');
  }

  get active(): boolean {
    return this.fields._active !== false;
  }

  get isScene(): boolean {
    return this.saved.__type__ === 'cc.Scene';
  }

  /** Without a scene's root, which is `/`, and with a prefab's. */
  get path(): string {
    if (this.isScene) return '/';
    return this.parent && !this.parent.isScene ? `${this.parent.path}/${this.name}` : this.name;
  }

  /** The first component of exactly this type. */
  component(type: string): SceneComponent | undefined {
    if (this.fold?.outline.componentTypes.has(type) === false) return undefined;
    return this.components.find((component) => component.saved.__type__ === type);
  }

  /** Itself and everything below it, depth-first. */
  subtree(into: SceneNode[] = []): SceneNode[] {
    into.push(this);
    for (const child of this.children) child.subtree(into);
    return into;
  }

  /** As `subtree`, without what is below the nodes at which it `stops`. */
  subtreeUntil(stops: (node: SceneNode) => unknown, into: SceneNode[] = []): SceneNode[] {
    into.push(this);
    if (!stops(this)) for (const child of this.children) child.subtreeUntil(stops, into);
    return into;
  }

  /** Those of its `objects` that the tree's own document holds. */
  writtenObjects(): SceneObject[] {
    const objects: SceneObject[] = [];
    for (const node of this.subtreeUntil(({ fold }) => fold))
      objects.push(node, ...(node.fold ? [] : node.components));
    return objects.filter(({ element }) => element !== undefined);
  }

  /** Its subtree's nodes and their components. */
  objects(): SceneObject[] {
    const objects: SceneObject[] = [];
    for (const node of this.subtree()) objects.push(node, ...node.components);
    return objects;
  }

  contains(node: SceneNode | undefined): boolean {
    return node !== undefined && (node === this || this.contains(node.parent));
  }
}

export function nodeOf(object: SceneObject): SceneNode {
  return object instanceof SceneComponent ? object.node : (object as SceneNode);
}
