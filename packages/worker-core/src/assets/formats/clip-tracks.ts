import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { type ClassInfo, engineEnum, type PropertyInfo } from '@cocos-mcp/project-model/classes';
import { listOf } from '@cocos-mcp/project-model/documents';
import { findClass } from '../../lookup/nodes';
import { parseEnum, parseString, wrongValue } from '../../values/parse-scalars';
import { COLOR_MEMBERS, VECTOR_MEMBERS } from '../../values/value-types';
import { type Driven, drivenUniform } from './clip-uniforms';
import { requireKnown, savedValue, shownValue } from './format';

const VEC3 = { type: 'cc.Vec3' };
const NODE_PROPERTIES: Record<string, PropertyInfo> = {
  position: VEC3,
  eulerAngles: VEC3,
  scale: VEC3,
  angle: { type: 'number' },
  active: { type: 'boolean' },
};
const EASINGS = engineEnum('EasingMethod') ?? {};
const [HIERARCHY, COMPONENT] = ['cc.animation.HierarchyPath', 'cc.animation.ComponentPath'];
export const OBJECT_TRACK = 'cc.animation.ObjectTrack';
const COLOR_TRACK = 'cc.animation.ColorTrack';

interface Key {
  time: number;
  value: Json;
  easing: number;
  /** The places of the members that were given as null, and get no key. */
  skipped: number[];
}

function channelsOf(track: Json): Json[] {
  return listOf(jsonAt(track, '_channels') ?? [jsonAt(track, '_channel') ?? null]);
}

export function keyTimes(track: Json): number[] {
  const times = channelsOf(track).flatMap((channel) =>
    listOf(jsonAt(channel, '_curve', '_times')).map(Number),
  );
  return [...new Set(times)].sort((a, b) => a - b);
}

/** What a track drives. Two tracks of a clip never have the same. */
export function trackTarget(track: Json): JsonObject {
  const path = listOf(jsonAt(track, '_binding', 'path', '_paths'));
  const part = (type: string, key: string): string[] =>
    path
      .flatMap((step) => (jsonAt(step, '__type__') === type ? String(jsonAt(step, key)).split('/') : []))
      .filter(Boolean);
  const proxy = jsonAt(track, '_binding', 'proxy');
  const property = [
    ...path.filter((step) => !isJsonObject(step)),
    ...['uniformName', 'channelIndex'].map((key) => jsonAt(proxy, key) ?? []),
  ].flat();
  return {
    node: part(HIERARCHY, 'path').join('/') || undefined,
    component: part(COMPONENT, 'component')[0],
    property: property.join('.'),
    pass: jsonAt(proxy, 'passIndex') || undefined,
  };
}

export function showTrack(project: Project, track: Json): JsonObject {
  const curves = channelsOf(track)
    .map((channel) => jsonAt(channel, '_curve'))
    .slice(0, Number(jsonAt(track, '_nComponents') ?? 4));
  const places = curves.map(
    (curve) => new Map(listOf(jsonAt(curve, '_times')).map((time, place) => [time, place])),
  );
  const keys = keyTimes(track).map((time) => {
    const frames = curves.map(
      (curve, index) => listOf(jsonAt(curve, '_values'))[places[index]?.get(time) ?? -1],
    );
    if (jsonAt(track, '__type__') === OBJECT_TRACK)
      return [time, shownValue(project, frames[0], { type: 'cc.SpriteFrame' })];
    const values = frames.map((frame) => shownValue(project, jsonAt(frame, 'value')));
    // As a list, a material's colour would be taken for a vector.
    const isTint =
      jsonAt(track, '__type__') === COLOR_TRACK &&
      jsonAt(track, '_binding', 'proxy') &&
      !values.includes(null);
    const [r, g, b, a] = values.map((channel) => Math.round(Number(channel)));
    const value = isTint ? shownValue(project, { __type__: 'cc.Color', r, g, b, a }) : values;
    const frame = frames.find(Boolean);
    const easing =
      jsonAt(frame, 'interpolationMode') === 1
        ? 'CONSTANT'
        : Object.keys(EASINGS)[Number(jsonAt(frame, 'easingMethod'))];
    return [
      time,
      values.length === 1 ? (values[0] ?? null) : value,
      ...(easing && easing !== 'LINEAR' ? [easing] : []),
    ];
  });
  return { ...trackTarget(track), keys };
}

function parseKeys(
  project: Project,
  input: Json | undefined,
  type: PropertyInfo,
  label: string,
  isScale: boolean,
): Key[] {
  if (!Array.isArray(input)) throw wrongValue(`${label}.keys`, 'a list of [seconds, value, easing?]', input);
  let previous: Json | undefined = isScale ? { __type__: 'cc.Vec3', x: 1, y: 1, z: 1 } : undefined;
  const keys = input.map((key, index): Key => {
    const name = `${label}.keys.${index}`;
    if (isJsonObject(key)) requireKnown(key, ['time', 'value', 'easing'], name);
    const parts = isJsonObject(key) ? [key.time, key.value, key.easing] : listOf(key);
    const [time, value, easing = 'LINEAR'] = parts;
    if (value === undefined || parts.length > 3) throw wrongValue(name, '[seconds, value, easing?]', key);
    const members = Array.isArray(value) && !type.array ? value : [];
    const skipped = members.flatMap((member, place) => (member === null ? place : []));
    previous = savedValue(
      project,
      skipped.length > 0 ? members.map((member) => member ?? 0) : value,
      type,
      name,
      previous,
    );
    // `tween` spells these as quadInOut.
    const method =
      typeof easing === 'string' ? easing.replace(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase() : easing;
    return {
      time: Number(savedValue(project, time, { type: 'number', min: 0 }, `${name} time`)),
      value: previous,
      skipped,
      easing: parseEnum(method, EASINGS, undefined, `${name} easing`),
    };
  });
  keys.sort((a, b) => a.time - b.time);
  const twin = keys.find((key, index) => key.time === keys[index - 1]?.time);
  if (twin) throw new Refusal('INVALID_VALUE', `${label} has two keys at ${twin.time} s.`);
  return keys;
}

function realChannel(keys: Key[], pick: (value: Json) => Json | undefined): JsonObject {
  const frames = keys.map(({ value, easing }) => ({
    __type__: 'cc.RealKeyframeValue',
    interpolationMode: easing === EASINGS.CONSTANT ? 1 : 0,
    tangentWeightMode: 0,
    value: pick(value),
    ...{ rightTangent: 0, rightTangentWeight: 1, leftTangent: 0, leftTangentWeight: 1 },
    easingMethod: easing === EASINGS.CONSTANT ? 0 : easing,
  }));
  const curve = {
    __type__: 'cc.RealCurve',
    _times: keys.map(({ time }) => time),
    _values: frames,
    preExtrapolation: 1,
    postExtrapolation: 1,
  };
  return { __type__: 'cc.animation.Channel', _curve: curve };
}

/** The class of track for a type of value, and its curves. Other types jump from key to key. */
function curvesFor({ type, array }: PropertyInfo, keys: Key[]): [string, JsonObject] {
  const channels = (members: readonly string[]): Json[] =>
    members.map((member, place) =>
      realChannel(
        keys.filter(({ skipped }) => !skipped.includes(place)),
        (value) => jsonAt(value, member),
      ),
    );
  const members = VECTOR_MEMBERS.get(type) ?? [];
  switch (array ? 'list' : type) {
    case 'number':
    case 'integer':
      return ['cc.animation.RealTrack', { _channel: realChannel(keys, (value) => value) }];
    case 'cc.Color':
      return [COLOR_TRACK, { _channels: channels(COLOR_MEMBERS) }];
    case 'cc.Size':
      return ['cc.animation.SizeTrack', { _channels: channels(members) }];
    case 'cc.Vec2':
    case 'cc.Vec3':
    case 'cc.Vec4': {
      const unused = Array.from({ length: 4 - members.length }, () => realChannel([], () => 0));
      return [
        'cc.animation.VectorTrack',
        { _channels: [...channels(members), ...unused], _nComponents: members.length },
      ];
    }
    default: {
      const curve = {
        __type__: 'cc.ObjectCurve',
        _times: keys.map(({ time }) => time),
        _values: keys.map(({ value }) => value),
      };
      return [OBJECT_TRACK, { _channel: { __type__: 'cc.animation.Channel', _curve: curve } }];
    }
  }
}

function drivenProperty(info: ClassInfo | undefined, input: JsonObject, label: string): Driven {
  if (input.pass !== undefined)
    throw wrongValue(
      `${label}.property`,
      'one such as materials.0.mainColor, as it has a pass',
      input.property,
    );
  const given = parseString(input.property, `${label}.property`);
  const property = !info && given === 'rotation' ? 'eulerAngles' : given;
  const known = info?.props ?? NODE_PROPERTIES;
  const type = Object.hasOwn(known, property) ? known[property] : undefined;
  if (!type || type.readonly) {
    throw new Refusal(
      'UNKNOWN_PROPERTY',
      `${info?.name ?? 'A node'} has no property ${JSON.stringify(given)} that a clip can drive.${didYouMean(given, Object.keys(known))}`,
      info
        ? `scene_query describe_class ${info.name}`
        : 'A node takes position, rotation, scale, angle and active; others need a component.',
    );
  }
  return { type, path: [property], proxy: null };
}

/** A track with its objects in place, not yet laid out as a file. */
export function parseTrack(project: Project, input: Json, label: string): JsonObject {
  if (!isJsonObject(input)) throw wrongValue(label, '{node?, component?, property, keys}', input);
  requireKnown(input, ['node', 'component', 'property', 'keys', 'pass', 'frames'], label);
  const info =
    input.component === undefined
      ? undefined
      : findClass(project.classes, parseString(input.component, `${label}.component`));
  if (info && info.kind !== 'component')
    throw wrongValue(`${label}.component`, 'a component', input.component);
  const driven = drivenUniform(project, info, input, label) ?? drivenProperty(info, input, label);
  const node = parseString(input.node ?? '', `${label}.node`).replace(/^\.?\/?$/, '');
  const path = [
    ...(node ? [{ __type__: HIERARCHY, path: node }] : []),
    ...(info ? [{ __type__: COMPONENT, component: info.name }] : []),
    ...driven.path,
  ];
  const [trackType, curves] = curvesFor(
    driven.type,
    parseKeys(project, input.keys, driven.type, label, !info && input.property === 'scale'),
  );
  const binding = {
    __type__: 'cc.animation.TrackBinding',
    path: { __type__: 'cc.animation.TrackPath', _paths: path },
    proxy: driven.proxy,
  };
  return { __type__: trackType, _binding: binding, ...curves };
}
