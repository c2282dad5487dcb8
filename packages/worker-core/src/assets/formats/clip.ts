import { Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { listOf } from '@cocos-mcp/project-model/documents';
import { parseEnum, parseString, wrongValue } from '../../values/parse-scalars';
import { withFrameKeys, withFrameSource } from './clip-frames';
import { keyTimes, OBJECT_TRACK, parseTrack, showTrack, trackTarget } from './clip-tracks';
import { assetHead, listed, outdated, requireKnown, savedValue, type ValueFormat } from './format';
import { flattened, nested } from './objects';

const TYPE = 'cc.AnimationClip';
const SAMPLE = 60;
/** Pictures a second. Drawn frames are seldom meant for 60. */
const FRAME_SAMPLE = 12;
export const WRAP_MODES = {
  Default: 0,
  Normal: 1,
  Reverse: 36,
  Loop: 2,
  LoopReverse: 38,
  PingPong: 22,
  PingPongReverse: 54,
};

export function shownWrapMode(wrapMode: Json | undefined): Json | undefined {
  return Object.entries(WRAP_MODES).find(([, mode]) => mode === wrapMode)?.[0] ?? wrapMode;
}

function parseEvent(project: Project, input: Json, label: string): JsonObject {
  if (!isJsonObject(input)) throw wrongValue(label, '{time, func, params?}', input);
  requireKnown(input, ['time', 'func', 'params'], label);
  const params = listed(input.params ?? [], `${label}.params`);
  if (params.some((param) => typeof param === 'object'))
    throw wrongValue(`${label}.params`, 'strings, numbers and booleans', params);
  const frame = savedValue(project, input.time, { type: 'number', min: 0 }, `${label}.time`);
  return { frame, func: parseString(input.func, `${label}.func`), params };
}

/** A given track replaces the one with its target, and one with no keys removes it. The others stay as they are. */
function withTracks(project: Project, clip: JsonObject, given: Json[]): Json[] {
  const keyOf = (track: Json): string => JSON.stringify(trackTarget(track));
  // A track that is given back as it was shown keeps what the short form cannot say, such as tangents.
  const shown = new Set(listOf(clip._tracks).map((track) => JSON.stringify(showTrack(project, track))));
  const parsed = given.flatMap((input, index): Json[] =>
    shown.has(JSON.stringify(input)) ? [] : [parseTrack(project, input, `tracks.${index}`)],
  );
  const fresh = new Map(parsed.map((track) => [keyOf(track), track]));
  if (fresh.size < parsed.length) throw new Refusal('INVALID_VALUE', 'Two tracks drive the same property.');
  const had = new Set(listOf(clip._tracks).map(keyOf));
  const all = [
    ...listOf(clip._tracks).map((track) => fresh.get(keyOf(track)) ?? track),
    ...parsed.filter((track) => !had.has(keyOf(track))),
  ];
  return all.filter((track) => !fresh.has(keyOf(track)) || keyTimes(track).length > 0);
}

/** As in Creator, the last picture of a frame animation shows for one frame. */
function lengthOf(clip: JsonObject): number {
  const ends = listOf(clip._tracks).map((track) => {
    const holds = jsonAt(track, '__type__') === OBJECT_TRACK && trackTarget(track).property === 'spriteFrame';
    return (keyTimes(track).at(-1) ?? 0) + (holds ? 1 / Number(clip.sample ?? SAMPLE) : 0);
  });
  return Math.max(0, ...ends, ...listOf(clip._events).map((event) => Number(jsonAt(event, 'frame'))));
}

export const clip: ValueFormat = {
  blank: (name) =>
    flattened({
      ...assetHead(TYPE, name),
      ...{ sample: SAMPLE, speed: 1, wrapMode: 1, enableTrsBlending: false, _duration: 0, _hash: 0 },
      ...{ _tracks: [], _exoticAnimation: null, _events: [], _embeddedPlayers: [] },
      _additiveSettings: { __type__: 'cc.AnimationClipAdditiveSettings', enabled: false, refClip: null },
      _auxiliaryCurveEntries: [],
    }),

  show(project, stored) {
    const { _duration, sample, speed, wrapMode, _tracks, _events } = nested(stored, TYPE);
    const events = listOf(_events).map((event) => ({
      time: jsonAt(event, 'frame'),
      func: jsonAt(event, 'func'),
      params: listOf(jsonAt(event, 'params')).length > 0 ? jsonAt(event, 'params') : undefined,
    }));
    return {
      duration: _duration,
      sample,
      speed,
      wrapMode: shownWrapMode(wrapMode),
      tracks: listOf(_tracks).map((track) =>
        withFrameSource(project, showTrack(project, track), Number(sample)),
      ),
      events: events.length > 0 ? events : undefined,
    };
  },

  brief(values) {
    const counted = listOf(values.tracks).map((track) => ({
      ...(track as JsonObject),
      keys: listOf(jsonAt(track, 'keys')).length,
    }));
    return { ...values, tracks: counted.length > 60 ? counted.length : counted };
  },

  apply(project, stored, values) {
    requireKnown(
      values,
      ['duration', 'sample', 'speed', 'wrapMode', 'tracks', 'events'],
      'An animation clip',
    );
    const before = nested(stored, TYPE);
    if (!('_tracks' in before)) throw outdated('The clip has the form of Creator 3.2 or older.');
    const number = (name: string, min?: number): Json =>
      savedValue(project, values[name], { type: 'number', min }, name);
    const changes: JsonObject = {};
    if (values.sample !== undefined) changes.sample = number('sample', 1);
    if (values.speed !== undefined) changes.speed = number('speed');
    if (values.wrapMode !== undefined)
      changes.wrapMode = parseEnum(values.wrapMode, WRAP_MODES, undefined, 'wrapMode');
    if (values.events !== undefined) {
      const events = listed(values.events, 'events').map((event, index) =>
        parseEvent(project, event, `events.${index}`),
      );
      changes._events = events.sort((a, b) => Number(a.frame) - Number(b.frame));
    }
    if (values.tracks !== undefined) {
      const given = listed(values.tracks, 'tracks');
      const isFirstFrames =
        listOf(before._tracks).length === 0 && given.some((track) => jsonAt(track, 'frames'));
      if (isFirstFrames && before.sample === SAMPLE) changes.sample ??= FRAME_SAMPLE;
      const sample = Number(changes.sample ?? before.sample);
      const keyed = given.map((track, index) => withFrameKeys(project, track, sample, `tracks.${index}`));
      changes._tracks = withTracks(project, before, keyed);
    }
    if (values.duration !== undefined) changes._duration = number('duration', 0);
    else if (values.tracks !== undefined || values.events !== undefined) {
      // A duration that someone set past the last key stays.
      const padded = Number(before._duration) > lengthOf(before) + 1e-6 ? Number(before._duration) : 0;
      changes._duration = Math.max(padded, lengthOf({ ...before, ...changes }));
    }
    if (changes._tracks) return flattened({ ...before, ...changes });
    return Array.isArray(stored)
      ? stored.with(0, { ...(stored[0] as JsonObject), ...changes })
      : { ...before, ...changes };
  },
};
