import { parseJsonText } from '../documents/json-text';
import { isJsonObject, jsonAt } from '../json';
import type { Fields, SceneComponent, Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Behaviour, Behaviours, Surroundings } from './behaviour';
import { alias, plainField, withEffect } from './conversions';

function alsoClip(clip: Value, { _clips }: Fields): Fields {
  const clips = Array.isArray(_clips) ? _clips : [];
  return clip === null || clips.map(assetUuidOf).includes(assetUuidOf(clip))
    ? {}
    : { _clips: [...clips, clip] };
}

/** Spine finds an unknown name only at run time. A binary skeleton cannot be read here. */
function spineNames(section: string, skeleton: SceneComponent, project: Surroundings): string[] | undefined {
  const asset = project.assets.byUuid(assetUuidOf(skeleton.fields._skeletonData) ?? '');
  const text = asset?.path?.endsWith('.json') && project.files.text(asset.path, asset.url);
  const listed = asset && text ? jsonAt(parseJsonText(text, asset.url), section) : undefined;
  if (Array.isArray(listed)) return listed.map((skin) => String(jsonAt(skin, 'name')));
  return listed === undefined ? undefined : Object.keys(isJsonObject(listed) ? listed : {});
}

function lacksDefaultClip({ fields }: SceneComponent): boolean {
  return fields._defaultClip ? '_clips' in alsoClip(fields._defaultClip, fields) : false;
}

const PLAYER: Behaviour = {
  // New clips without the default one clear it, unless the call gives that too.
  followUp(player, changed, edit, named) {
    if (!changed.includes('_clips') || !lacksDefaultClip(player)) return;
    const { fields } = player;
    if (named(player).includes('_defaultClip'))
      edit.set(player, 'clips', alsoClip(fields._defaultClip, fields)._clips);
    else edit.set(player, 'defaultClip', null);
  },
  ignores(player) {
    const { playOnLoad, _defaultClip: clip, _clips: clips } = player.fields;
    if (lacksDefaultClip(player)) {
      const message = 'The engine drops a defaultClip that is not in clips. Set defaultClip again to add it.';
      return [{ field: '_defaultClip', message }];
    }
    const isIdle = playOnLoad && !clip && Array.isArray(clips) && clips.some(Boolean);
    return isIdle
      ? [{ field: 'playOnLoad', message: 'playOnLoad plays nothing. Set defaultClip.', mayBeMeant: true }]
      : [];
  },
};

/** Baked skinning ignores the bones, which are all that a graph moves. */
function bakerBeside({ node }: SceneComponent): SceneComponent | undefined {
  const player = node.component('cc.SkeletalAnimation');
  return player?.enabled && player.fields._useBakedAnimation ? player : undefined;
}

const CONTROLLER: Behaviour = {
  followUp(controller, changed, edit, named) {
    const baker = changed.includes('_graph') && controller.fields._graph && bakerBeside(controller);
    const isAsked =
      baker && (named(baker).includes('_useBakedAnimation') || edit.wasAsked(baker, '_useBakedAnimation'));
    if (baker && !isAsked) edit.set(baker, 'useBakedAnimation', false);
  },
  ignores(controller) {
    const message =
      'The graph moves the bones but not the skin, as the SkeletalAnimation beside it is baked. Set its useBakedAnimation to false.';
    return controller.fields._graph && bakerBeside(controller) ? [{ field: '_graph', message }] : [];
  },
};

export const animation: Behaviours = {
  'cc.Animation': {
    ...PLAYER,
    setters: {
      defaultClip: withEffect('_defaultClip', alsoClip),
      clips: { ...plainField('_clips'), late: true },
    },
  },
  'cc.SkeletalAnimation': PLAYER,
  'cc.animation.AnimationController': CONTROLLER,
  'sp.Skeleton': {
    properties: {
      skin: alias('string', plainField('defaultSkin')),
      animation: alias('string', plainField('defaultAnimation')),
    },
    choices: {
      defaultSkin: (skeleton, project) => spineNames('skins', skeleton, project),
      defaultAnimation: (skeleton, project) => spineNames('animations', skeleton, project),
    },
  },
};
