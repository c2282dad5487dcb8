// Values that say where a node is in the world. They are worked out last, from what the other values leave.
import { isRecord, Refusal } from '@cocos-mcp/contract';
import {
  type Aim,
  boxOfBodies,
  centreOfBox,
  floorAt,
  positionFor,
  rotationFor,
  type Triple,
  tripleOf,
  World,
} from '@cocos-mcp/project-model/space';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { findNode } from '../lookup/nodes';
import { parseBoolean, parseString, parseVector, unquoted, wrongValue } from '../values/parse-scalars';
import type { SceneEdit } from './scene-edit';
import { setRotation, setVector } from './set-transform';

export const PLACEMENT_KEYS = ['worldPosition', 'lookAt', 'standOn'];

/** What each takes the place of. */
const RIVALS: Record<string, string[]> = {
  worldPosition: ['position', 'x', 'y', 'z'],
  lookAt: ['rotation', 'quaternion', 'angle', 'euler', 'eulerAngles'],
};
const AXES = ['x', 'y', 'z'];

/** The placement that one spec or op asks of one node. */
export class Placement {
  private readonly asked: Record<string, unknown> = {};

  constructor(
    private readonly edit: SceneEdit,
    readonly node: SceneNode,
  ) {}

  /** Takes the values that are its own, and gives back the others. */
  take(values: Record<string, unknown>): Record<string, unknown> {
    const others = { ...values };
    for (const key of PLACEMENT_KEYS.filter((each) => each in values && !this.node.isScene)) {
      const rival = RIVALS[key]?.find((each) => each in values);
      if (rival)
        throw new Refusal('INVALID_ARGUMENT', `Give ${this.node.path} ${key} or ${rival}, not both.`);
      this.asked[key] = unquoted(values[key]);
      delete others[key];
    }
    return others;
  }

  get isEmpty(): boolean {
    return Object.keys(this.asked).length === 0;
  }

  /** `settle` is told of each other node before its place is used, and places it if the call still has to. */
  run(settle: (other: SceneNode) => void): void {
    const { worldPosition, lookAt, standOn } = this.asked;
    const find = (reference: unknown, label: string): SceneNode => {
      const other = findNode(this.edit.tree, parseString(reference, label), this.node);
      if (this.node.contains(other))
        throw wrongValue(label, 'a node that is not itself or below it', reference);
      settle(other);
      return other;
    };
    const { ground, aim } =
      this.edit.postponed.orLater(
        this.node,
        () => ({
          ground: standOn === undefined ? undefined : find(standOn, 'Node.standOn'),
          aim: lookAt === undefined ? undefined : this.aimOf(lookAt, find),
        }),
        () => this.run(settle),
      ) ?? {};
    delete this.asked.worldPosition;
    if (worldPosition !== undefined)
      this.moveTo(this.point(worldPosition, 'Node.worldPosition', this.world().position(this.node)));
    if (ground) this.stand(ground);
    if (aim) this.look(aim);
    // Turning may have changed its lowest point.
    if (ground && aim) this.stand(ground);
  }

  private world(): World {
    return new World(this.edit.project);
  }

  private point(input: unknown, label: string, current: Triple): Triple {
    const [x, y, z] = current;
    return tripleOf(parseVector(input, 'cc.Vec3', AXES, { __type__: 'cc.Vec3', x, y, z }, label));
  }

  private moveTo(point: Triple): void {
    setVector(this.edit, this.node, 'position', positionFor(this.world(), this.node, point));
  }

  private aimOf(input: unknown, find: (reference: unknown, label: string) => SceneNode): Aim {
    const label = 'Node.lookAt';
    const {
      at,
      front = '-z',
      upright = false,
      ...rest
    } = isRecord(input) && 'at' in input ? input : { at: input };
    if ((front !== '-z' && front !== '+z') || Object.keys(rest).length > 0)
      throw wrongValue(label, 'a node, [x, y, z], or {at, front: "-z" or "+z", upright}', input);
    const target = typeof at === 'number' ? String(at) : at;
    const other = typeof target === 'string' ? find(target, label) : undefined;
    const point = other ? this.world().position(other) : this.point(target, label, [0, 0, 0]);
    return { point, front, upright: parseBoolean(upright, `${label}.upright`) };
  }

  private look(aim: Aim): void {
    const rotation = rotationFor(this.world(), this.node, aim);
    if (!rotation)
      throw new Refusal('INVALID_VALUE', `${this.node.path} cannot look at the place where it is.`);
    setRotation(this.edit, this.node, rotation);
  }

  /** It goes straight up or down until its lowest point is level with the surface under its middle. */
  private stand(ground: SceneNode): void {
    const { node, edit } = this;
    const world = this.world();
    const [own, all] = [world.drawnFrom(node), world.drawnFrom(ground)];
    const unknown = [...own.unknown, ...all.unknown][0];
    if (unknown)
      throw new Refusal(
        'INVALID_VALUE',
        `The size of ${unknown.path} is not known.`,
        'Set worldPosition instead.',
      );
    const below = all.bodies.filter(({ renderer }) => !node.contains(renderer.node));
    const area = boxOfBodies(below);
    if (!area) throw new Refusal('INVALID_VALUE', `${ground.path} has no active mesh to stand on.`);
    const position = world.position(node);
    const box = boxOfBodies(own.bodies) ?? [position, position];
    const [x, , z] = centreOfBox(box);
    const top = floorAt(below, [x, box[0][1], z], ({ mesh, isSkinned }) =>
      isSkinned ? undefined : edit.project.models.surfaces(mesh),
    );
    if (top === undefined) {
      const span = (axis: 0 | 2): string =>
        `${AXES[axis]} ${area.map((end) => Number(end[axis].toFixed(2))).join(' to ')}`;
      throw new Refusal(
        'INVALID_VALUE',
        `${node.path} is not over any part of ${ground.path}, which spans ${span(0)} and ${span(2)}.`,
        'Give a worldPosition over it, beside standOn.',
      );
    }
    this.moveTo([position[0], position[1] + top - box[0][1], position[2]]);
  }
}

/** In order, but a node that another's place depends on comes before that one. */
export function runPlacements(placements: readonly Placement[]): void {
  const waiting = new Set(placements.filter(({ isEmpty }) => !isEmpty));
  const run = (placement: Placement): void => {
    if (!waiting.delete(placement)) return;
    settleAbove(placement.node);
    placement.run((other) => {
      settleAbove(other);
      for (const each of waiting) if (other.contains(each.node) && !other.contains(placement.node)) run(each);
    });
  };
  const settleAbove = (node: SceneNode): void => {
    for (const each of waiting) if (each.node.contains(node)) run(each);
  };
  for (const placement of waiting) run(placement);
}
