import type { Body } from '../space/world';
import { layerName, type NodeProblem, type SpaceInput } from './rule';

// Meshes that a player cannot see. One that is only beside the view is no problem: most levels are larger than it.

type Found = NodeProblem<'no_camera' | 'nothing_in_view' | 'outside_layers' | 'behind_camera' | 'clipped'>;

function unseen({ project, cameras }: SpaceInput, body: Body): Found[] {
  if (cameras.see(body)) return [];
  const object = body.renderer.node;
  // A Canvas's camera may have the layer, but looks at another part of the world.
  const meant = cameras.ofWorld.length > 0 ? cameras.ofWorld : cameras.all;
  const sights = meant.map((camera) => ({ camera, sight: cameras.sightOf(camera, body) }));
  const inLayer = sights.filter(({ sight }) => sight !== 'layer');
  const [first] = inLayer;
  if (!first) {
    const layer = layerName(project, Number(object.fields._layer));
    const message = `No camera that looks at the world sees its layer, ${layer}. Change the layer or a camera's visibility.`;
    return [{ kind: 'outside_layers', object, message }];
  }
  if (inLayer.some(({ sight }) => sight === 'aside')) return [];
  const { node, component } = first.camera;
  if (first.sight === 'behind')
    return [{ kind: 'behind_camera', object, message: `It is behind ${node.path}.` }];
  const [side, end] = first.sight === 'far' ? ['beyond', 'far'] : ['before', 'near'];
  const message = `It is ${side} the ${end} plane of ${node.path}, at ${component.number(`_${end}`)}.`;
  return [{ kind: 'clipped', object, message }];
}

export function unseenMeshes(input: SpaceInput): Found[] {
  const { tree, root, world, cameras } = input;
  const { bodies } = world.drawnFrom(root);
  if (!tree.root.isScene || bodies.length === 0) return [];
  if (cameras.all.length === 0)
    return [{ kind: 'no_camera', object: root, message: 'The scene has no active camera.' }];
  const whole = world.drawnFrom(tree.root);
  const isBlind =
    root === tree.root && whole.unknown.length === 0 && !whole.bodies.some((body) => cameras.see(body));
  const object = (cameras.ofWorld[0] ?? cameras.all[0])?.node.source ?? root;
  const message = `It sees none of the scene's ${whole.bodies.length} mesh(es). Set its worldPosition or lookAt.`;
  return [
    ...(isBlind ? [{ kind: 'nothing_in_view' as const, object, message }] : []),
    ...bodies.flatMap((body) => unseen(input, body)),
  ];
}
