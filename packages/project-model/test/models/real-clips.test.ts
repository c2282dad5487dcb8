import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { quat, vec3 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { importModelPart, Project } from '../../src';

const FOLDERS = [process.env.COCOS_MCP_MODELS, process.env.COCOS_MCP_GAMES].filter(Boolean);
if (FOLDERS.length === 0)
  console.warn("Skipped the comparison with Creator's clips: COCOS_MCP_GAMES is not set.");

const TOLERANCE = 0.001;

/** A binary clip from before 3.8.6, whose head is JSON, with its links and arrays in place. */
function decoded(bytes: Buffer) {
  const end = 16 + bytes.readUInt32LE(12);
  const [elements, start] = [JSON.parse(bytes.toString('utf8', 16, end)), Math.ceil(end / 8) * 8 + 4];
  const inlined = (value) =>
    JSON.parse(JSON.stringify(value), (_, each) => {
      if (each?.__type__ !== 'TypedArrayRef') return each?.__id__ ? inlined(elements[each.__id__]) : each;
      const at = (_, place) => bytes.readFloatLE(start + each.offset + place * 4);
      return { array: Array.from({ length: each.length }, at) };
    });
  return inlined(elements[0]);
}

function valueAt({ times: { array: times }, values }, time) {
  const size = values._values.array.length / times.length;
  const at = (key) => values._values.array.slice(key * size, (key + 1) * size);
  const key = Math.max(
    0,
    times.findLastIndex((each) => each <= time),
  );
  if (key === times.length - 1) return at(key);
  const share = Math.max(0, (time - times[key]) / (times[key + 1] - times[key]));
  return (size === 4 ? quat.slerp : vec3.lerp)([], at(key), at(key + 1), share);
}

/** As a share of the track's largest value. For a rotation, that is half the angle in radians. */
function errorOf(ours, theirs, time) {
  const [a, b] = [valueAt(ours, time), valueAt(theirs, time)];
  const apart = (sign) => Math.hypot(...a.map((value, axis) => value - sign * b[axis]));
  if (a.length === 4) return Math.min(apart(1), apart(-1));
  return apart(1) / Math.max(0.01, ...theirs.values._values.array.map(Math.abs));
}

test.skipIf(FOLDERS.length === 0)(
  "a model's clips move as those in Creator's library",
  { timeout: 300_000 },
  ({ skip }) => {
    const [errors, between] = [[], []];
    let clips = 0;
    const projects = FOLDERS.flatMap((folder) =>
      readdirSync(folder).map((name) => new Project(join(folder, name))),
    );
    for (const project of projects)
      for (const clip of project.assets.all().flatMap(({ subAssets }) => subAssets)) {
        const bytes = project.files.bytes(
          join(project.root, 'library', clip.uuid.slice(0, 2), `${clip.uuid}.cconb`),
        );
        const ours = bytes?.[4] === 1 && importModelPart(project, clip)?.data;
        if (!ours) continue;
        const theirs = decoded(bytes);
        const { _name, sample, speed, wrapMode, enableTrsBlending, _events, _duration } = theirs;
        expect
          .soft(ours, clip.url)
          .toMatchObject({ _name, sample, speed, wrapMode, enableTrsBlending, _duration });
        expect.soft(ours._events, clip.url).toEqual(expect.arrayContaining(_events));
        const [own, all] = [ours, theirs].map(
          (each) => new Map(each._exoticAnimation._nodeAnimations.map((node) => [node._path, node])),
        );
        expect([...own.keys()].sort(), clip.url).toEqual([...all.keys()].sort());
        for (const [path, node] of all)
          for (const field of ['_position', '_rotation', '_scale']) {
            const at = (time) => errorOf(own.get(path)[field], node[field], time);
            errors.push({
              error: Math.max(...node[field].times.array.map(at)),
              at: `${clip.url} ${path} ${field}`,
            });
            for (let step = 0; step <= 40; step++) between.push(at((step * _duration) / 40));
          }
        clips++;
      }
    skip(clips === 0, 'No library/ in these folders has a clip.');
    // Creator's converter drops a key here and there, just before a bone comes to rest.
    const apart = between.filter((error) => !(error <= TOLERANCE)).length;
    console.log({
      clips,
      tracks: errors.length,
      worst: Math.max(...errors.map(({ error }) => error)),
      between: between.length,
      apart,
    });
    expect(errors.filter(({ error }) => !(error <= TOLERANCE))).toEqual([]);
    expect(apart).toBeLessThan(between.length / 500);
  },
);
