import { parseJsonText } from '../documents/json-text';
import { isJsonObject, jsonAt } from '../json';
import type { Fields, SceneComponent, Value } from '../tree/objects';
import { assetUuidOf } from '../tree/values';
import type { Behaviours, Surroundings } from './behaviour';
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

export const animation: Behaviours = {
  'cc.Animation': { setters: { defaultClip: withEffect('_defaultClip', alsoClip) } },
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
