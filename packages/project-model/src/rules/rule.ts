import type { JsonObject } from '../json';
import type { Asset } from '../kinds/kind';
import type { UiLayout } from '../layout/lay-out';
import type { ScreenNode } from '../layout/screen-nodes';
import type { Cameras } from '../layout/sight';
import type { UiNode } from '../layout/ui-node';
import type { InstanceRecord } from '../prefabs/records';
import type { Problem } from '../problem';
import type { Project } from '../project/project';
import type { ScriptCode } from '../scripts/code';
import type { ScriptFacts } from '../scripts/script-facts';
import type { World } from '../space/world';
import type { SceneNode } from '../tree/objects';
import type { SceneTree } from '../tree/scene-tree';

// What rules are given. A rule is a function from one of these to its problems.

export interface ProjectInput {
  project: Project;
  scripts: ScriptFacts;
}

/** Any saved file, with the leftovers of deleted nodes: the engine loads those too. */
export interface FileInput extends ProjectInput {
  elements: readonly JsonObject[];
  /** The positions of the elements of each `__type__`. */
  byType: ReadonlyMap<string, number[]>;
  /** As `assets.byUuid`, and quicker for the few uuids that most links share. */
  assetOf(uuid: string): Asset | undefined;
}

/** A scene or prefab, with its instances expanded. */
export interface DocumentInput extends FileInput {
  tree: SceneTree;
  records: InstanceRecord[];
}

/** A document's UI at one resolution. */
export interface LayoutInput {
  project: Project;
  layout: UiLayout;
  screenNodes: ScreenNode[];
}

/** A document's 3D content, from `root` down. */
export interface SpaceInput {
  project: Project;
  tree: SceneTree;
  root: SceneNode;
  world: World;
  cameras: Cameras;
}

/** Any file or folder that has a meta. */
export interface AssetInput extends ProjectInput {
  asset: Asset;
}

/** A script that parses. */
export interface ScriptInput extends ProjectInput {
  url: string;
  code: ScriptCode;
}

/** Works something out when a rule first asks, and keeps it until the check ends. */
export function oncePerCheck<Value>(compute: (input: ProjectInput) => Value): (input: ProjectInput) => Value {
  const known = new WeakMap<ScriptFacts, Value>();
  return ({ project, scripts }) => {
    if (!known.has(scripts)) known.set(scripts, compute({ project, scripts }));
    return known.get(scripts) as Value;
  };
}

export type NodeProblem<Kind extends string> = Problem<Kind> & { object: SceneNode };

/** For a message whose last sentence is its cure. */
export function withCureApart<Found extends Problem>(problem: Found): Found {
  const at = problem.message.lastIndexOf('. ') + 1;
  return at > 0
    ? { ...problem, message: problem.message.slice(0, at), cure: problem.message.slice(at + 1) }
    : problem;
}

export function problemAt<Kind extends string>(
  node: UiNode,
  kind: Kind,
  message: string,
  mayBeMeant?: unknown,
): NodeProblem<Kind> {
  const object = node.source as SceneNode;
  return { kind, message, object, estimated: node.estimated, mayBeMeant: mayBeMeant ? true : undefined };
}

export function layerName(project: Project, layer: number): string | number {
  return Object.entries(project.settings.layers()).find(([, mask]) => mask === layer)?.[0] ?? layer;
}
