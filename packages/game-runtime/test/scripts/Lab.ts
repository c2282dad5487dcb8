// A project script that builds physics set-ups on request and reports what the engine did with them.
import * as cc from 'cc';
import { defineTool } from './cocos-mcp/runtime';

interface Side {
  type: 'none' | 'static' | 'kinematic' | 'dynamic';
  sensor?: boolean;
  group?: number;
  listener?: boolean;
  continuous?: boolean;
  disabled?: 'body' | 'collider' | 'node';
  x?: number;
  speed?: number;
  thickness?: number;
}

interface Pair {
  is2d: boolean;
  sides: [Side, Side];
  joint?: boolean;
}

const seen: { events: boolean; nodes: cc.Node[]; pair: Pair }[] = [];

function addSide(node: cc.Node, side: Side, is2d: boolean, touched: () => void): void {
  const { type, sensor = false, group = 1, speed = 0, thickness = 1 } = side;
  let body: cc.Component | undefined;
  let collider: cc.Component;
  if (is2d) {
    if (type !== 'none') {
      body = Object.assign(node.addComponent(cc.RigidBody2D), {
        type: { static: 0, kinematic: 1, dynamic: 2 }[type],
        gravityScale: 0,
        group,
        bullet: side.continuous ?? false,
        enabledContactListener: side.listener ?? false,
        linearVelocity: new cc.Vec2(speed, 0),
      });
    }
    const box = Object.assign(node.addComponent(cc.BoxCollider2D), {
      sensor,
      size: new cc.Size(32 * thickness, 32),
    });
    if (!body) box.group = group;
    box.on(cc.Contact2DType.BEGIN_CONTACT, touched);
    collider = box;
  } else {
    if (type !== 'none') {
      body = Object.assign(node.addComponent(cc.RigidBody), {
        type: { dynamic: 1, static: 2, kinematic: 4 }[type],
        useGravity: false,
        linearDamping: 0,
        group,
      });
    }
    const box = Object.assign(node.addComponent(cc.BoxCollider), {
      isTrigger: sensor,
      size: new cc.Vec3(thickness, 1, 1),
    });
    box.on(sensor ? 'onTriggerEnter' : 'onCollisionEnter', touched);
    box.on('onTriggerEnter', touched);
    collider = box;
  }
  if (side.disabled === 'body' && body) body.enabled = false;
  if (side.disabled === 'collider') collider.enabled = false;
  if (side.disabled === 'node') node.active = false;
}

function speedOf(node: cc.Node): number {
  const velocity = new cc.Vec3();
  node.getComponent(cc.RigidBody)?.getLinearVelocity(velocity);
  return node.getComponent(cc.RigidBody2D)?.linearVelocity.x ?? velocity.x;
}

defineTool({
  name: 'build_pairs',
  description: 'Replaces the scene with pairs of bodies, P0/A and P0/B and so on.',
  input: { type: 'object', properties: { pairs: { type: 'array' } }, required: ['pairs'] },
  run({ pairs }) {
    const scene = cc.director.getScene() as cc.Scene;
    for (const child of scene.children) child.active = false;
    // Group 2 meets itself alone.
    for (const { collisionMatrix } of [cc.PhysicsSystem2D.instance, cc.PhysicsSystem.instance]) {
      Object.assign(collisionMatrix, { 1: 1, 2: 2 });
    }
    seen.length = 0;
    (pairs as Pair[]).forEach((pair, index) => {
      const unit = pair.is2d ? 32 : 1;
      const root = new cc.Node(`P${index}`);
      const entry = { events: false, nodes: [new cc.Node('A'), new cc.Node('B')], pair };
      pair.sides.forEach((side, which) => {
        const node = entry.nodes[which];
        node.setPosition((side.x ?? 0) * unit, index * 4 * unit, 0);
        root.addChild(node);
        addSide(node, side, pair.is2d, () => {
          entry.events = true;
        });
      });
      if (pair.joint) {
        const joint = entry.nodes[0].addComponent(cc.DistanceJoint2D);
        Object.assign(joint, { autoCalcDistance: false, maxLength: 1000 });
        joint.connectedBody = entry.nodes[1].getComponent(cc.RigidBody2D);
      }
      scene.addChild(root);
      pair.sides.forEach(({ speed = 0, type, disabled }, which) => {
        if (type !== 'dynamic' || disabled) return;
        entry.nodes[which].getComponent(cc.RigidBody)?.setLinearVelocity(new cc.Vec3(speed));
      });
      seen.push(entry);
    });
  },
});

defineTool({
  name: 'outcomes',
  description: 'For each pair: whether a dynamic body was slowed or pushed, and whether an event came.',
  run: () =>
    seen.map(({ events, nodes, pair }) => ({
      blocks: pair.sides.some(
        ({ type, speed = 0, disabled }, which) =>
          type === 'dynamic' && !disabled && Math.abs(speedOf(nodes[which]) - speed) > 0.01,
      ),
      events,
    })),
});

defineTool({
  name: 'rain',
  description: 'Drops a pile of bodies from random places, in 2D and in 3D.',
  run() {
    const scene = cc.director.getScene() as cc.Scene;
    const add = (name: string, position: cc.Vec3, build: (node: cc.Node) => unknown): void => {
      const node = new cc.Node(name);
      node.position = position;
      build(node);
      scene.addChild(node);
    };
    add('Floor2D', new cc.Vec3(), (node) => node.addComponent(cc.BoxCollider2D).size.set(2000, 20));
    add('Floor3D', new cc.Vec3(), (node) => node.addComponent(cc.BoxCollider).size.set(50, 1, 50));
    for (let index = 0; index < 12; index++) {
      add(`Box${index}`, new cc.Vec3(Math.random() * 60, 30 + index * 22), (node) => {
        node.addComponent(cc.RigidBody2D).type = cc.ERigidBody2DType.Dynamic;
        node.addComponent(cc.BoxCollider2D).size.set(20, 20);
      });
      add(
        `Cube${index}`,
        new cc.Vec3(cc.math.randomRange(0, 2), 1.2 + index * 1.05, cc.math.random()),
        (node) => {
          node.addComponent(cc.RigidBody);
          node.addComponent(cc.BoxCollider);
        },
      );
    }
  },
});
