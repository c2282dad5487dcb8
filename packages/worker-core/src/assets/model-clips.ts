import { didYouMean, Refusal } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, type Project } from '@cocos-mcp/project-model';
import { parseMeta } from '@cocos-mcp/project-model/assets';
import { rewriteJsonText } from '@cocos-mcp/project-model/documents';
import { type Asset, clipIdOf, type Split, splitsOf, withSplits } from '@cocos-mcp/project-model/kinds';
import type { Seen } from '../disk/seen';
import { listText } from '../lists';
import type { ActionContext } from '../ports/context';
import type { WriteStep } from '../ports/write-step';
import { parseEnum, parseString, wrongValue } from '../values/parse-scalars';
import { blindSpotsOf, requireNoBlindSpots } from './blind-spots';
import { shownWrapMode, WRAP_MODES } from './formats/clip';
import { named, requireKnown, savedValue } from './formats/format';
import { observedState, valueChanges } from './meta-values';
import { describeUser, usersOf } from './users';

type Placed = ReturnType<typeof splitsOf>[number];

const MEMBERS = ['name', 'take', 'from', 'to', 'speed', 'wrapMode'];
/** `info` rounds a take's length, so an end this near to it means that. */
const NEAR_SECONDS = 0.001;

function rounded(seconds: number): number {
  return Number(Number(seconds).toFixed(3));
}

function shown(splits: Placed[]): [string, JsonObject][] {
  return splits.map(({ take, split: { name, from, to, speed, wrapMode } }) => [
    name,
    {
      ...(take.name !== name && { take: take.name }),
      from: rounded(from),
      to: rounded(to),
      ...(speed !== undefined && speed !== 1 && { speed }),
      wrapMode: shownWrapMode(wrapMode ?? WRAP_MODES.Loop),
    },
  ]);
}

/** A model's clips by name, in the form that `configure` takes. */
export function clipValues({ userData }: Asset): [string, JsonObject][] {
  return shown(splitsOf(userData));
}

function changed(project: Project, model: Asset, name: string, given: Json, old?: Placed): Placed {
  const label = `clips.${name}`;
  if (!isJsonObject(given)) throw wrongValue(label, `{${MEMBERS.join(', ')}}, or null to remove it`, given);
  requireKnown(given, MEMBERS, label);
  const takes = model.userData.animationImportSettings as JsonObject[];
  const names = takes.map((take) => String(take.name));
  const place =
    given.take === undefined
      ? (old?.place ?? (takes.length === 1 ? 0 : names.indexOf(name)))
      : names.indexOf(String(given.take));
  const take = takes[place];
  if (!take) throw wrongValue(`${label}.take`, `one of ${listText(names, 20)}`, given.take);
  const length = Number(take.duration);
  const number = (key: string, min?: number): number =>
    savedValue(project, given[key], { type: 'number', min }, `${label}.${key}`) as number;
  const start = old?.place === place ? old.split : { ...old?.split, name, from: 0, to: length };
  const split: Split = { wrapMode: WRAP_MODES.Loop, ...start, previousId: clipIdOf(start) };
  for (const end of ['from', 'to'] as const)
    if (given[end] !== undefined && number(end, 0) !== rounded(split[end])) split[end] = number(end, 0);
  if (Math.abs(split.to - length) <= NEAR_SECONDS) split.to = length;
  if (split.from >= split.to || split.to > length)
    throw new Refusal(
      'INVALID_VALUE',
      `${label} cannot go from ${split.from} to ${split.to}: ${take.name} lasts ${rounded(length)} s.`,
      `Give seconds. At ${take.fps} frames a second, divide frames by ${take.fps}.`,
    );
  if (given.speed !== undefined) split.speed = number('speed');
  if (given.wrapMode !== undefined)
    split.wrapMode = parseEnum(given.wrapMode, WRAP_MODES, 0, `${label}.wrapMode`);
  if (given.name !== undefined) split.name = parseString(given.name, `${label}.name`);
  if (split.name !== old?.split.name && !/^[^/\\]+$/.test(split.name))
    throw wrongValue(label, 'a name with no slash', split.name);
  return { take, place, split };
}

function splitsWith(project: Project, model: Asset, clips: Json): Placed[] {
  const before = splitsOf(model.userData);
  if (!Array.isArray(model.userData.animationImportSettings))
    throw new Refusal('INVALID_VALUE', `${model.url} has no animation, or Creator has yet to import it.`);
  const given = new Map(named(clips, 'clips'));
  const names = before.map(({ split }) => split.name);
  const added = [...given].filter(([name]) => !names.includes(name));
  const [unknown] = added.find(([, values]) => values === null) ?? [];
  if (unknown)
    throw new Refusal('INVALID_VALUE', `${model.url} has no clip ${unknown}.${didYouMean(unknown, names)}`);
  const after = [
    ...before.flatMap((old) => {
      const values = given.get(old.split.name);
      if (values === undefined) return old;
      return values === null ? [] : changed(project, model, old.split.name, values, old);
    }),
    ...added.map(([name, values]) => changed(project, model, name, values)),
  ];
  const others = model.subAssets.filter(({ url }) => !url.endsWith('.animation')).map(({ uuid }) => uuid);
  for (const own of after.filter((each) => !before.includes(each))) {
    const { name } = own.split;
    const isRival = ({ split }: Placed): boolean =>
      split !== own.split && (split.name === name || clipIdOf(split) === clipIdOf(own.split));
    if (after.some(isRival) || others.includes(`${model.uuid}@${clipIdOf(own.split)}`))
      throw new Refusal(
        'ALREADY_EXISTS',
        `Another part of ${model.url} has the name or the id of ${name}.`,
        'Choose another name.',
      );
  }
  return after;
}

/** Adds a change of a model's clips to the step that saves its other settings. */
export async function withClips(
  context: ActionContext,
  step: WriteStep,
  model: Asset,
  clips: Json,
  seen: Seen,
): Promise<WriteStep> {
  const { project, host } = context;
  const after = splitsWith(project, model, clips);
  const uuidOf = ({ split }: Placed): string => `${model.uuid}@${clipIdOf(split)}`;
  const kept = after.map(uuidOf);
  const lost = splitsOf(model.userData).flatMap((old) =>
    kept.includes(uuidOf(old)) ? [] : (project.assets.byUuid(uuidOf(old)) ?? []),
  );
  const users = await usersOf(context, lost);
  if (users.length > 0)
    throw new Refusal(
      'ASSET_IN_USE',
      `${listText(lost, 5, ({ url }) => url)} would go, and is used by ${listText(users, 10, describeUser)}.`,
      'To keep its users, give the clip a new name or span in place of null.',
    );
  if (lost.length > 0) requireNoBlindSpots(blindSpotsOf(project));
  const valuesOf = (splits: Placed[]): JsonObject =>
    Object.fromEntries(shown(splits).map(([name, values]) => [`clips.${name}`, values]));
  const [before, wanted] = [valuesOf(splitsOf(model.userData)), valuesOf(after)];
  const planned = valueChanges(before, wanted);
  return {
    ...step,
    unchanged: step.unchanged && planned.length === 0,
    planned: () => [...step.planned(), ...planned],
    async execute(policy) {
      await step.execute(policy);
      if (planned.length === 0) return;
      seen.look(`${model.path}.meta`);
      project.refresh();
      const text = project.files.requireUtf8(`${model.path}.meta`, `${model.url}.meta`);
      const meta = parseMeta(text, model.url);
      const byTake: Split[][] = [];
      for (const { place, split } of after) byTake[place] = [...(byTake[place] ?? []), split];
      await host.assets.saveMeta(model.url, rewriteJsonText(text, meta, withSplits(meta, byTake)), seen);
    },
    async observe() {
      const others = await step.observe();
      // A split counts once it has its clip.
      const found = splitsOf(project.assets.byUrl(model.url)?.userData).filter(({ split }) =>
        project.assets.byUrl(`${model.url}/${split.name}.animation`),
      );
      const { changes, notApplied = [] } = observedState(before, wanted, valuesOf(found));
      return {
        ...others,
        changes: [...others.changes, ...changes],
        notApplied: [...(others.notApplied ?? []), ...notApplied],
      };
    },
  };
}
