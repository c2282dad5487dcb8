import type { AssetIndex } from '../assets/asset-index';
import type { ClassRegistry } from '../classes/types';
import type { FileSource } from '../files/source';
import type { Pair } from '../space/bounds';
import type { Box } from '../space/box';
import type { MeshSizes } from '../space/world';
import type { Fields, SceneComponent, SceneNode, SceneObject, Value } from '../tree/objects';
import type { Conversion, TypedConversion } from './conversions';

/** The part of a `Project` that a component can see. */
export interface Surroundings {
  files: FileSource;
  assets: AssetIndex;
  classes: ClassRegistry;
  models: MeshSizes;
}

/** The edit in which a component takes part. Properties go by their Inspector names. */
export interface Edit {
  project: Surroundings;
  set(target: SceneObject, property: string, value: Value): void;
  read(target: SceneObject, property: string): Value;
  readBefore(target: SceneObject, property: string): Value;
  /** Saves a field that Creator's setter fills in by itself, so that it is not sent there. */
  store(target: SceneObject, field: string, value: Value): void;
  isNew(target: SceneObject): boolean;
  /** Whether an earlier op of the call gave this saved field a value. */
  wasAsked(target: SceneObject, field: string): boolean;
}

/** The saved fields of an object that the call gives a value. A component never overrules those. */
export type Named = (object: SceneObject) => string[];

/** For each field that the engine rewrites by itself: the members that it rewrites, or `true` for all of it. */
export type Recomputed = Readonly<Record<string, readonly string[] | true>>;

/** The engine ignores `properties` until `toggle` is `on`, or the node has the component `or`. */
export interface Switch {
  /** By default, all but the toggle. */
  properties?: string[];
  toggle: string;
  /** For an enum, the names of the members that count. */
  on: boolean | string[];
  or?: string;
}

/** What a component puts in place of a saved value as the game starts. */
export interface Overwrite {
  target: SceneObject | undefined;
  field: string;
  /** Only these members of the field. */
  members?: string[];
  /** Missing where it depends on the layout. */
  value?: Value;
  /** What to do instead. */
  cure: string;
}

/** A saved value that does nothing in the game. */
export interface Ignored {
  field: string;
  /** Why, and in its last sentence the cure. */
  message: string;
  /** Real projects often have it on purpose, so only a write tells of it. */
  mayBeMeant?: true;
}

/** What is particular to one class. Subclasses inherit `setters`, `ldrSetters` and `properties`, and nothing else. */
export interface Behaviour {
  // On being added.
  /** The properties that Creator may change as it adds one. */
  adjustedByCreator?: string[];
  /** It gives its node a size before it hears that it should not. */
  resizesNode?: boolean;
  /** The values, by property, that fit a new one to its node. Text says why they cannot be known. */
  fit?(node: SceneNode, project: Surroundings): Fields | string | undefined;
  /** The values that fit a 3D shape round a box in its node's space. */
  fitBox?(box: Box, component: SceneComponent): Fields | undefined;
  /** Whether a new one, given these fields, takes the positions of its `switches` that they need. */
  takesSwitches?(component: SceneComponent, named: string[]): boolean;

  // In its setters.
  /** Setters that do more than store their value. */
  setters?: Record<string, Conversion>;
  /** These take their place in a scene without HDR. */
  ldrSetters?: Record<string, Conversion>;
  /** Properties that the class table lacks, such as names that people use and that can mean only one thing. */
  properties?: Record<string, TypedConversion>;
  /** Inspector properties that a Label stores, with their names there, and what to do where there is none. */
  inLabel?: { names: Record<string, string>; label(component: SceneComponent): Value; advice: string };
  /** What it does to other objects as soon as these fields change. */
  afterSet?(component: SceneComponent, changed: string[], edit: Edit): void;
  /** Fits its parts to its node, which has grown by so much. */
  afterResize?(component: SceneComponent, growth: Pair, edit: Edit, named: Named): void;
  /** What has to follow once all values for its node are set, if the changed fields are to take effect. */
  followUp?(component: SceneComponent, changed: string[], edit: Edit, named: Named): void;
  /** The properties that a live setter rewrites unasked. Each is a number, saved as `_<name>`. */
  disturbedBy?(property: string, component: SceneComponent): string[];
  /** Whether a live setter may resize the node unasked. */
  disturbsSize?(property: string, component: SceneComponent): boolean;
  /** Live setters hold only in this order. Ranks up to 3 go by a property's type, and 4 is a node's. */
  rank?(property: string, component: SceneComponent): number | undefined;

  // At start.
  /** A write warns of these. They are not faults of a file, which may keep a value for later. */
  switches?: Switch[];
  overwrites?(component: SceneComponent): Overwrite[];
  /** `check` reports these. */
  ignores?(object: SceneComponent, project: Surroundings): Ignored[];
  /** By field: the names that it may hold, where they can be read. */
  choices?: Record<string, (component: SceneComponent, project: Surroundings) => string[] | undefined>;
  /** Its own fields that it works out again, whatever was saved. */
  recomputes?(component: SceneComponent): Recomputed | undefined;
  /** Which of its node's `x`, `y`, `width` and `height` it works out again. */
  drivesNode?(component: SceneComponent): string[];
  drivesChild?(component: SceneComponent, child: SceneNode): string[];
}

/** By class id. */
export type Behaviours = Record<string, Behaviour>;
