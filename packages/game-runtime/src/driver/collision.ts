import type { BodyFacts, ColliderFacts, CollisionFacts, PhysicsFacts } from '../facts';

type Pair = [ColliderFacts, ColliderFacts];

interface Verdict {
  blocks: boolean;
  events: boolean;
  reasons: string[];
  warnings: string[];
}

/** Box2D moves a body no further than this many pixels in one step. */
const BOX2D_MAX_STEP = 64;

/** The colliders that a backend has no shape for. */
const LACKED: Record<string, RegExp> = {
  'cannon.js': /^CapsuleCollider$/,
  builtin: /^(Mesh|Cylinder|Cone|Terrain|Simplex|Plane)Collider$/,
};

const rounded = (value: number): number => Number(value.toFixed(2));

function groupName({ groups }: PhysicsFacts, group: number): string {
  return Object.entries(groups).find(([, bit]) => bit === group)?.[0] ?? String(group);
}

function whyNoPhysics({ bare, modules }: CollisionFacts): string[] {
  if (bare.length === 0) return ['One has a 2D collider and the other a 3D one, and those never meet.'];
  const reasons = bare.map(({ path, child }) =>
    child
      ? `${path} has no collider, but its child ${child} has: ask about that node.`
      : `${path} has no collider.`,
  );
  const off = Object.entries(modules).filter(([, present]) => !present);
  if (bare.every(({ child }) => child)) return reasons;
  return [
    ...reasons,
    ...off.map(
      ([name]) => `The ${name} physics module is off in Feature Cropping, so ${name} colliders do not load.`,
    ),
  ];
}

function whySwitchedOff(
  { path, active, enabled, colliders }: BodyFacts,
  { backend }: PhysicsFacts,
): string[] {
  if (!active) return [`${path} is not active.`];
  if (colliders.every((collider) => !collider.enabled)) return [`The colliders of ${path} are disabled.`];
  const live = colliders.filter((collider) => collider.enabled);
  if (live.every(({ name }) => LACKED[backend]?.test(name)))
    return [`The ${backend} physics has no ${live[0]?.name}. Give ${path} another collider.`];
  // In 3D the colliders stay, as static ones.
  return backend === 'box2d' && enabled === false ? [`The RigidBody2D of ${path} is disabled.`] : [];
}

function cannonIgnores(pair: Pair): boolean {
  return pair.some(({ concave }) => concave) && !pair.some(({ name }) => /^(Sphere|Plane)/.test(name));
}

/** The pairs of colliders that the engine will test, or why there are none. */
function testedPairs(physics: PhysicsFacts, jointed: boolean): { pairs: Pair[]; reasons: string[] } {
  const { bodies, backend, is2d } = physics;
  const [a, b] = bodies;
  const reasons = bodies.flatMap((body) => whySwitchedOff(body, physics));
  if (!physics.running) reasons.push('The physics system has enable or autoSimulation off.');
  if (reasons.length > 0) return { pairs: [], reasons };

  const live = ({ colliders }: BodyFacts): ColliderFacts[] => colliders.filter(({ enabled }) => enabled);
  const all = live(a).flatMap((first) => live(b).map((second): Pair => [first, second]));
  const allowed = all.filter(([x, y]) => x.group & y.mask && y.group & x.mask);
  const supported = allowed.filter((pair) => backend !== 'cannon.js' || !cannonIgnores(pair));
  if (allowed.length === 0) {
    const groups = (all[0] ?? []).map(({ group }) => groupName(physics, group)).join(' and ');
    reasons.push(
      `The groups ${groups} do not meet in the collision matrix${is2d ? '' : ", or in a script's mask"}.`,
    );
  } else if (supported.length === 0) {
    reasons.push('Cannon tests a MeshCollider that is not convex against spheres and planes only.');
  }
  if (backend !== 'builtin' && a.type === 'static' && b.type === 'static') {
    reasons.push(
      `Both are static, as is any collider without an enabled RigidBody${is2d ? '2D' : ''} on its own node.`,
    );
  }
  if (jointed) reasons.push('A joint between them has their collision turned off.');
  return { pairs: reasons.length > 0 ? [] : supported, reasons };
}

function tunnellingWarnings(
  { bodies: [a, b], backend, stepSeconds }: PhysicsFacts,
  pairs: Pair[],
  blocks: boolean,
): string[] {
  const isBox2d = backend === 'box2d';
  // Box2D sweeps a dynamic body against any other kind by itself. Nothing sweeps a sensor.
  if (blocks && (a.continuous || b.continuous || (isBox2d && a.type !== b.type))) return [];
  const stride = ({ velocity }: BodyFacts): number[] => {
    const seconds = Math.min(stepSeconds, isBox2d ? BOX2D_MAX_STEP / Math.hypot(...velocity) : stepSeconds);
    return velocity.map((part) => part * seconds);
  };
  const way = stride(a).map((part, axis) => part - (stride(b)[axis] ?? 0));
  const perStep = Math.hypot(...way);
  const along = ({ size }: ColliderFacts): number =>
    way.reduce((sum, part, axis) => sum + Math.abs((size[axis] ?? 0) * part) / perStep, 0);
  const thickness = Math.max(...pairs.map(([first, second]) => along(first) + along(second)));
  // Past the middle, the solver pushes a body out on the far side.
  if (!(perStep > thickness / (blocks ? 2 : 1))) return [];
  const cure = blocks ? `Set ${isBox2d ? 'bullet' : 'useCCD'} on the fast body` : 'Use a raycast';
  return [
    `They move ${rounded(perStep)} a step and are ${rounded(thickness)} thick together, so one may pass through. ${cure}, or thicken a collider.`,
  ];
}

function setupWarnings(
  body: BodyFacts,
  { is2d, backend }: PhysicsFacts,
  isTrigger: boolean,
  events: boolean,
): string[] {
  const { path } = body;
  const listensTo = (event: string): boolean => body.colliders.some(({ listens }) => listens.includes(event));
  const [sent, other] = isTrigger
    ? ['onTriggerEnter', 'onCollisionEnter']
    : ['onCollisionEnter', 'onTriggerEnter'];
  const warnings: string[] = [];
  if (!is2d && listensTo(other) && !listensTo(sent))
    warnings.push(`${path} listens for ${other}, but this pair sends ${sent}.`);
  if (backend !== 'box2d') return warnings;
  if (events && listensTo('begin-contact') && !body.enabledContactListener) {
    warnings.push(`${path} listens for contacts, but gets none without its own enabledContactListener.`);
  }
  if (body.enabled === undefined && body.parentHasBody) {
    warnings.push(`The collider of ${path} does not follow its parent's RigidBody2D: put both on one node.`);
  }
  return warnings;
}

function judge(physics: PhysicsFacts, jointed: boolean): Verdict {
  const { bodies, backend, is2d } = physics;
  const [a, b] = bodies;
  const { pairs, reasons } = testedPairs(physics, jointed);
  if (pairs.length === 0) return { blocks: false, events: false, reasons, warnings: [] };

  const solid = backend === 'builtin' ? [] : pairs.filter(([x, y]) => !x.sensor && !y.sensor);
  if (backend === 'builtin') {
    reasons.push('The builtin physics module only detects overlap.');
  } else if (solid.length === 0) {
    const { path } = pairs[0]?.[0].sensor ? a : b;
    reasons.push(
      `The collider of ${path} is a ${is2d ? 'sensor' : 'trigger'}, which reports overlap and stops nothing.`,
    );
  } else if (a.type !== 'dynamic' && b.type !== 'dynamic') {
    reasons.push(`Neither body is dynamic (${a.type} and ${b.type}), so neither gives way.`);
  }
  const blocks = reasons.length === 0;
  const events = backend !== 'box2d' || bodies.some((body) => body.enabledContactListener);
  if (!events)
    reasons.push('No RigidBody2D has enabledContactListener. Set it before the collider is enabled.');
  const warnings = [
    ...bodies.flatMap((body) => setupWarnings(body, physics, solid.length === 0, events)),
    ...tunnellingWarnings(physics, blocks ? solid : pairs, blocks),
  ];
  return { blocks, events, reasons, warnings };
}

/** Applies the rules of the engine's physics to what the game says of two nodes. */
export function explainCollision(facts: CollisionFacts): Record<string, unknown> {
  const { physics } = facts;
  if (!physics) return { blocks: false, events: false, reasons: whyNoPhysics(facts) };
  const { blocks, events, reasons, warnings } = judge(physics, facts.jointed);
  return {
    blocks,
    events,
    ...(reasons.length > 0 && { reasons }),
    ...(warnings.length > 0 && { warnings }),
    physics: `${physics.is2d ? '2D' : '3D'} ${physics.backend}`,
    bodies: physics.bodies.map(({ path, type, colliders, velocity }) => ({
      node: path,
      type,
      colliders: colliders.map(({ name, group, sensor }) =>
        [name, group && groupName(physics, group), sensor && 'sensor'].filter(Boolean).join(' '),
      ),
      speed: rounded(Math.hypot(...velocity)) || undefined,
    })),
  };
}
