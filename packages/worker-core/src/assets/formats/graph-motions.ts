import { isJsonObject, type Json, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import { wrongValue } from '../../values/parse-scalars';
import { listed, requireKnown, savedValue, shownValue } from './format';
import { type Fields, fieldsOf, newPart, partsIn, setFields, showFields, typeOf } from './graph-parts';
import { parseBindable, showBindable } from './graph-variables';

const BLEND: Fields = {
  name: ['name', { type: 'string' }],
  algorithm: ['_algorithm', { type: 'enum', enum: 'animation.AnimationBlend2D.Algorithm' }],
};

/** A clip's url, or a blend of motions. */
export function showMotion(project: Project, motion: Json | undefined): Json {
  if (!isJsonObject(motion)) return null;
  if (typeOf(motion) === 'ClipMotion') return shownValue(project, motion.clip);
  const { param, paramX, paramY, _items } = motion;
  return {
    ...showFields(project, motion, BLEND),
    blend: paramX ? [paramX, paramY].map(showBindable) : param && showBindable(param),
    motions: partsIn(_items).map((item) => [
      item.threshold === undefined ? showBindable(item.weight) : shownValue(project, item.threshold),
      showMotion(project, item.motion),
    ]),
  };
}

export function parseMotion(project: Project, input: Json | undefined, label: string): Json {
  if (input === null) return null;
  if (!isJsonObject(input))
    return newPart('ClipMotion', { clip: savedValue(project, input, { type: 'cc.AnimationClip' }, label) });
  const params = [input.blend ?? []].flat().map((param) => parseBindable(param, `${label}.blend`));
  const shape = ['Direct', '1D', '2D'][params.length];
  if (!shape) throw wrongValue(`${label}.blend`, 'one variable, or a list of two', input.blend);
  const blend = newPart(
    `AnimationBlend${shape}`,
    shape === '2D' ? { paramX: params[0], paramY: params[1] } : { param: params[0] },
  );
  requireKnown(input, ['blend', 'motions', ...Object.keys(fieldsOf(blend, BLEND))], label);
  setFields(project, blend, BLEND, input, label);
  const items = listed(input.motions, `${label}.motions`).map((item, index) => {
    const name = `${label}.motions.${index}`;
    const [place, motion, ...more] = listOf(item);
    if (motion === undefined || more.length > 0) throw wrongValue(name, '[threshold, motion]', item);
    return newPart(`AnimationBlend${shape}Item`, {
      motion: parseMotion(project, motion, name),
      ...(shape === 'Direct'
        ? { weight: parseBindable(place, name) }
        : { threshold: savedValue(project, place, { type: shape === '1D' ? 'number' : 'cc.Vec2' }, name) }),
    });
  });
  // The engine sorts them as they are set, and not as they load.
  if (shape === '1D') items.sort((a, b) => Number(a.threshold) - Number(b.threshold));
  return { ...blend, _items: items };
}
