import type { GameInput } from '@cocos-mcp/contract';
import * as cc from 'cc';
import type { BodyFacts, ColliderFacts, CollisionFacts, PhysicsFacts } from '../facts';
import { Failure } from '../failure';
import { findNode, pathOf, shortNameOf } from './nodes';

/** Box2D measures speed in metres, of this many pixels. */
const PIXELS_PER_METRE = 32;
const DEFAULT_GROUP = 1;
const EVENTS = ['begin-contact', 'onTriggerEnter', 'onCollisionEnter'];

function basicsOf(
  collider: cc.Collider | cc.Collider2D,
): Pick<ColliderFacts, 'name' | 'enabled' | 'listens'> {
  return {
    name: shortNameOf(collider),
    enabled: collider.enabled,
    listens: EVENTS.filter((event) => collider.hasEventListener(event)),
  };
}

/** From the collider's own measures: Box2D stretches its bounding boxes along the way that a body moves. */
function sizeOf2d(collider: cc.Collider2D): number[] {
  const { size, radius, points = [] } = collider as { size?: cc.Size; radius?: number; points?: cc.Vec2[] };
  const { worldMatrix, worldScale } = collider.node;
  if (radius !== undefined) return [2, 2].map((twice) => twice * radius * Math.abs(worldScale.x));
  const local = size ? [0, size.width].flatMap((x) => [0, size.height].map((y) => ({ x, y }))) : points;
  const corners = local.map(({ x, y }) => new cc.Vec3(x, y).transformMat4(worldMatrix));
  return [corners.map(({ x }) => x), corners.map(({ y }) => y)].map(
    (axis) => Math.max(...axis) - Math.min(...axis),
  );
}

function body2d(node: cc.Node): BodyFacts {
  const { PhysicsSystem2D: System, ERigidBody2DType: Type } = cc;
  const body = System.PHYSICS_BUILTIN ? null : node.getComponent(cc.RigidBody2D);
  const { x, y } = body?.linearVelocity ?? cc.Vec2.ZERO;
  return {
    path: pathOf(node),
    active: node.activeInHierarchy,
    type:
      !body || body.type === Type.Static ? 'static' : body.type === Type.Dynamic ? 'dynamic' : 'kinematic',
    enabled: body?.enabled,
    velocity: [x * PIXELS_PER_METRE, y * PIXELS_PER_METRE],
    continuous: body?.bullet,
    enabledContactListener: body?.enabledContactListener,
    parentHasBody: Boolean(node.parent?.parent && node.parent.getComponent(cc.RigidBody2D)),
    colliders: node.getComponents(cc.Collider2D).map((collider) => {
      const group = body && collider.group === DEFAULT_GROUP ? body.group : collider.group;
      const mask = System.instance.collisionMatrix[group] ?? 0;
      return { ...basicsOf(collider), sensor: collider.sensor, group, mask, size: sizeOf2d(collider) };
    }),
  };
}

function body3d(node: cc.Node): BodyFacts {
  const found = node.getComponent(cc.RigidBody);
  const body = found?.enabledInHierarchy ? found : null;
  const velocity = new cc.Vec3();
  body?.getLinearVelocity(velocity);
  return {
    path: pathOf(node),
    active: node.activeInHierarchy,
    type: body?.isDynamic ? 'dynamic' : body?.isKinematic ? 'kinematic' : 'static',
    enabled: found?.enabled,
    velocity: cc.Vec3.toArray([], velocity),
    continuous: body?.useCCD,
    colliders: node.getComponents(cc.Collider).map((collider) => {
      // One that was never enabled has no shape to ask.
      const live = collider.enabledInHierarchy;
      return {
        ...basicsOf(collider),
        sensor: collider.isTrigger,
        group: live ? collider.getGroup() : 0,
        mask: live ? collider.getMask() : 0,
        size: live ? cc.Vec3.toArray([], collider.worldBounds.halfExtents.clone().multiplyScalar(2)) : [],
        concave: (collider as cc.MeshCollider).convex === false,
      };
    }),
  };
}

function physicsOf(nodes: cc.Node[], is2d: boolean): PhysicsFacts {
  const { instance, PhysicsGroup } = is2d ? cc.PhysicsSystem2D : cc.PhysicsSystem;
  return {
    is2d,
    backend: is2d ? (cc.PhysicsSystem2D.PHYSICS_BUILTIN ? 'builtin' : 'box2d') : cc.physics.selector.id,
    running: instance.enable && instance.autoSimulation,
    stepSeconds: instance.fixedTimeStep,
    groups: PhysicsGroup as object as Record<string, number>,
    bodies: nodes.map(is2d ? body2d : body3d) as PhysicsFacts['bodies'],
  };
}

function keepsApart(node: cc.Node, other: cc.Node): boolean {
  return node.components.some((each) => {
    const joint = each as {
      collideConnected?: boolean;
      enableCollision?: boolean;
      connectedBody?: cc.Component;
    };
    const collides = joint.collideConnected ?? joint.enableCollision;
    return each.enabled && collides === false && joint.connectedBody?.node === other;
  });
}

export function collisionFacts(input: GameInput<'game_query.explain_collision'>): CollisionFacts {
  const [a, b] = [findNode(input.node), findNode(input.other)];
  if (a === b) throw new Failure('INVALID_ARGUMENT', 'node and other are the same node.');
  // A class is undefined when its engine module is switched off.
  const has2d = (node: cc.Node): boolean => Boolean(cc.Collider2D && node.getComponent(cc.Collider2D));
  const has3d = (node: cc.Node): boolean => Boolean(cc.Collider && node.getComponent(cc.Collider));
  const hasAny = (node: cc.Node): boolean => has2d(node) || has3d(node);
  const is2d = [a, b].every(has2d);
  return {
    physics: is2d || [a, b].every(has3d) ? physicsOf([a, b], is2d) : undefined,
    jointed: keepsApart(a, b) || keepsApart(b, a),
    bare: [a, b]
      .filter((node) => !hasAny(node))
      .map((node) => ({ path: pathOf(node), child: node.children.find(hasAny)?.name })),
    modules: { '2D': Boolean(cc.Collider2D), '3D': Boolean(cc.Collider) },
  };
}
