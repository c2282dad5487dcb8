import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { World } from '@cocos-mcp/project-model/space';
import { type Fields, isFields, type SceneComponent, SceneNode } from '@cocos-mcp/project-model/tree';
import { listText } from '../lists';
import type { SceneEdit } from './scene-edit';
import { matchInWorld } from './set-transform';

/** A character's bones hang under its SkeletalAnimation, or under the root of its skin if an animation graph moves them. */
function rigsOf({ project: { classes } }: SceneEdit, character: SceneNode): SceneNode[] {
  const roots = character.subtree().flatMap((node) =>
    node.components.flatMap(({ type, fields }) => {
      if (classes.isA(type, 'cc.SkeletalAnimation')) return node;
      return fields._skinningRoot instanceof SceneNode ? fields._skinningRoot : [];
    }),
  );
  return [...new Set(roots)];
}

function findBone(edit: SceneEdit, character: SceneNode, name: string): { rig: SceneNode; bone: SceneNode } {
  if (character.subtree().some(({ instance }) => instance?.content === 'unknown'))
    throw new Refusal(
      'PREFAB_RULE',
      `${character.path} holds a model whose bones are not known.`,
      'asset_query info on the model says why.',
    );
  const rigs = rigsOf(edit, character);
  if (rigs.length === 0)
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${character.path} has no skeleton.`,
      'Give the character as parent, or leave bone out.',
    );
  const all = rigs.flatMap((rig) =>
    rig
      .subtree()
      .slice(1)
      .map((bone) => ({ rig, bone })),
  );
  const exact = all.filter(({ bone }) => `/${bone.path}`.endsWith(`/${name}`));
  // Such as `mixamorig:RightHand`.
  const [found, ...others] =
    exact.length > 0 ? exact : all.filter(({ bone }) => bone.name.endsWith(`:${name}`));
  if (found && others.length === 0) return found;
  if (found) {
    const paths = listText([found, ...others], 5, ({ bone }) => bone.path);
    throw new Refusal(
      'AMBIGUOUS_NODE',
      `The bone ${JSON.stringify(name)} could be ${paths}.`,
      'Give more of its path.',
    );
  }
  const hint = didYouMean(
    name,
    all.map(({ bone }) => bone.name),
  );
  throw new Refusal(
    'NODE_NOT_FOUND',
    `${character.path} has no bone ${JSON.stringify(name)}.${hint}`,
    'scene_query tree, with it as root',
  );
}

function socketOf(edit: SceneEdit, animation: SceneComponent, bone: SceneNode): SceneNode {
  const rig = animation.node;
  const path = bone.path.slice(rig.path.length + 1);
  const sockets = [animation.fields._sockets].flat().filter(isFields) as Fields[];
  const known = sockets.find((socket) => socket.path === path)?.target;
  if (known instanceof SceneNode && !known.removed) return known;
  const target = edit.createNode(rig, `${bone.name} Socket`);
  matchInWorld(edit, target, new World(edit.project).matrix(bone));
  const others = sockets.filter((socket) => socket.path !== path);
  edit.set(animation, 'sockets', [...others, { __type__: 'cc.SkeletalAnimation.Socket', path, target }]);
  return target;
}

/** The node under which others follow a bone. Baked animation moves no bones, only the sockets that it is told of. */
export function holderOnBone(edit: SceneEdit, character: SceneNode, name: string): SceneNode {
  const { rig, bone } = findBone(edit, character, name);
  const [animation] = new World(edit.project).enabled(rig, 'cc.SkeletalAnimation');
  const hasGraph = rig.component('cc.animation.AnimationController')?.enabled;
  return animation && !hasGraph ? socketOf(edit, animation, bone) : bone;
}
