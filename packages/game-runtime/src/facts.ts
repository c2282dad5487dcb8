// The runtime has to stay small, so it takes plans and sends facts, and the driver does the rest.
import type { TimedInput } from '@cocos-mcp/contract';

/** With when it starts and how long it lasts. A press with no `fingers` is the mouse's. */
export type ScheduledInput = TimedInput & { frame: number; frames: number; fingers?: number[] };

/** What is absent could not be measured. */
export interface FrameFacts {
  /** Of the last frames, in milliseconds. */
  frameTimes: number[];
  drawCalls?: number;
  triangles?: number;
  textureBytes?: number;
  bufferBytes?: number;
  heapBytes?: number;
}

/** A watched value from the frame on which it changed. Null while there is no such value. */
export type WatchChange = [frame: number, value: unknown];

export interface ColliderFacts {
  /** The class, without `cc.`. */
  name: string;
  enabled: boolean;
  sensor: boolean;
  group: number;
  /** The groups that it may touch. */
  mask: number;
  /** Of its bounding box in the world. */
  size: number[];
  /** A MeshCollider that is not convex. */
  concave?: boolean;
  /** The contact events that have a listener on it. */
  listens: string[];
}

export interface BodyFacts {
  path: string;
  active: boolean;
  type: 'dynamic' | 'kinematic' | 'static';
  /** Missing when the node has no rigid body. */
  enabled?: boolean;
  /** In world units a second. */
  velocity: number[];
  /** Swept between steps: `bullet` in 2D, `useCCD` in 3D. */
  continuous?: boolean;
  enabledContactListener?: boolean;
  parentHasBody?: boolean;
  colliders: ColliderFacts[];
}

export interface PhysicsFacts {
  is2d: boolean;
  backend: string;
  running: boolean;
  stepSeconds: number;
  /** Bits by name. */
  groups: Record<string, number>;
  bodies: [BodyFacts, BodyFacts];
}

export interface CollisionFacts {
  /** Missing unless both nodes have colliders of one kind. */
  physics?: PhysicsFacts;
  /** A joint between them turns their collision off. */
  jointed: boolean;
  /** The nodes that have no collider, each with a child that has. */
  bare: { path: string; child?: string }[];
  modules: { '2D': boolean; '3D': boolean };
}
