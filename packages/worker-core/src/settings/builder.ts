// Bundle configurations and texture compression presets, between the form of a call and that of `builder.json`.
import { Refusal, type SettingsChange } from '@cocos-mcp/contract';
import { isJsonObject, type Json, type JsonObject, jsonAt, type Project } from '@cocos-mcp/project-model';
import { type BundlePlace, configuredPlace } from '@cocos-mcp/project-model/size';

const CONFIGS = ['bundleConfig', 'custom'];
const PRESETS = ['textureCompressConfig', 'userPreset'];
/** A configuration may differ within a group. It is shown as it is for this platform. */
const SHOWN_FOR = { native: 'android', web: 'web-mobile', miniGame: 'wechatgame' };
const PRESET_GROUPS = ['web', 'miniGame', 'android', 'ios'];
/** The qualities of each format, or nothing for a number. */
const FORMATS: [RegExp, string[]?][] = [
  [/^(png|jpg|webp)$/],
  [/^etc(1_rgb(_a)?|2_rgba?)$/, ['slow', 'fast']],
  [/^pvrtc_[24]bits_rgb(_?a)?$/, ['fastest', 'fast', 'normal', 'high', 'best']],
  [/^astc_(4x4|5x5|6x6|8x8|10x5|10x10|12x12)$/, ['veryfast', 'fast', 'medium', 'thorough', 'exhaustive']],
];

/** Creator leaves null where an entry was deleted. Nothing when there is none. */
function mapped(
  entries: Json | undefined,
  show: (entry: JsonObject) => Json | undefined,
): JsonObject | undefined {
  const shown = Object.entries(entries ?? {}).flatMap(([id, entry]) =>
    isJsonObject(entry) ? [[id, show(entry)]] : [],
  );
  return shown.length > 0 ? Object.fromEntries(shown) : undefined;
}

export function builderView(stored: JsonObject): { bundleConfigs?: JsonObject; texturePresets?: JsonObject } {
  return {
    bundleConfigs: mapped(jsonAt(stored, ...CONFIGS), (config) =>
      Object.fromEntries(
        Object.entries(SHOWN_FOR).map(([group, platform]) => [group, configuredPlace(config, platform)]),
      ),
    ),
    texturePresets: mapped(jsonAt(stored, ...PRESETS), ({ name = '', options }) => ({
      name,
      ...mapped(options, (formats) => mapped(formats, ({ quality = null }) => quality) ?? {}),
    })),
  };
}

function refuse(message: string): never {
  throw new Refusal('INVALID_VALUE', message);
}

/** `subpackage` and `zip` decide the place. Any other compression is the person's choice, and stays. */
function placed(options: Json | undefined, place: BundlePlace): JsonObject {
  const own = isJsonObject(options) ? options : {};
  const { compressionType: kept = 'merge_dep' } = own;
  const isPlace = kept === 'subpackage' || (kept === 'zip' && place === 'local');
  const compressionType = place === 'subpackage' ? place : isPlace ? 'merge_dep' : kept;
  return { ...own, isRemote: place === 'remote', compressionType };
}

function storedGroup(group: string, stored: Json | undefined, place: BundlePlace): JsonObject {
  if (place === 'subpackage' && group !== 'miniGame')
    refuse(`Only miniGame has subpackages, and ${group} has none.`);
  const own = isJsonObject(stored) ? stored : {};
  // In this mode the options of single platforms are kept, and not used.
  if (group === 'miniGame' || own.configMode === 'fallback')
    return { ...own, fallbackOptions: placed(own.fallbackOptions, place), configMode: 'fallback' };
  const overwriteSettings = mapped(own.overwriteSettings, (options) => placed(options, place));
  return {
    ...(group === 'web' && { fallbackOptions: { compressionType: 'merge_dep' } }),
    ...own,
    ...(own.configMode !== undefined && { configMode: 'auto' }),
    preferredOptions: placed(own.preferredOptions, place),
    ...(overwriteSettings && { overwriteSettings }),
  };
}

function storedFormat(format: string, quality: unknown): JsonObject {
  const [known, qualities] = FORMATS.find(([pattern]) => pattern.test(format)) ?? [];
  if (!known)
    refuse(
      `${JSON.stringify(format)} is no format, as png, jpg, webp, astc_6x6, etc2_rgba and pvrtc_4bits_rgba are.`,
    );
  const isPercent = typeof quality === 'number' && quality >= 10 && quality <= 100;
  if (!(qualities?.includes(String(quality)) ?? isPercent))
    refuse(`The quality of ${format} is ${qualities ? `one of ${qualities.join(', ')}` : 'from 10 to 100'}.`);
  return { quality: quality as Json };
}

function keyOf(place: string[], id: string): string {
  if (!/^(?!__)[\w+/-]+$/.test(id))
    refuse(`An id has only letters, digits, _ and -, unlike ${JSON.stringify(id)}.`);
  return [...place, id].join('.');
}

/** The values to store, by dotted key. A group of platforms stays as it is if it is not named, or named as it is shown. */
export function builderValues(
  stored: JsonObject,
  { bundleConfigs = {}, texturePresets = {} }: SettingsChange,
): Record<string, Json> {
  const values: Record<string, Json> = {};
  for (const [id, places] of Object.entries(bundleConfigs)) {
    const key = keyOf(CONFIGS, id);
    const config = jsonAt(stored, ...CONFIGS, id);
    const isNew = !isJsonObject(config);
    if (isNew) values[`${key}.displayName`] = id;
    const all = { ...(isNew && { native: 'local', web: 'local', miniGame: 'local' }), ...places };
    for (const [group, platform] of Object.entries(SHOWN_FOR)) {
      const place = jsonAt(all, group) as BundlePlace | undefined;
      if (place && (isNew || place !== configuredPlace(config, platform)))
        values[`${key}.configs.${group}`] = storedGroup(group, jsonAt(config, 'configs', group), place);
    }
  }
  for (const [id, { name, ...groups }] of Object.entries(texturePresets)) {
    const key = keyOf(PRESETS, id);
    values[`${key}.name`] = String(name ?? jsonAt(stored, ...PRESETS, id, 'name') ?? id);
    if (Object.keys(groups).length === 0) refuse(`${id} names none of ${PRESET_GROUPS.join(', ')}.`);
    for (const [group, formats] of Object.entries(groups)) {
      if (!PRESET_GROUPS.includes(group) || !isJsonObject(formats))
        refuse(
          `A preset has {format: quality} for ${PRESET_GROUPS.join(', ')}, which ${JSON.stringify(group)} is not.`,
        );
      const entries = Object.entries(formats).map(([format, quality]) => [
        format,
        storedFormat(format, quality),
      ]);
      values[`${key}.options.${group}`] = Object.fromEntries(entries);
    }
  }
  return values;
}

/** `default` and `transparent` are Creator's own. */
export function requirePreset({ settings }: Project, id: Json | undefined): void {
  const known = ['default', 'transparent'];
  if (id === undefined || known.includes(String(id))) return;
  known.push(...Object.keys(builderView(settings.stored('builder')).texturePresets ?? {}));
  if (known.includes(String(id))) return;
  throw new Refusal(
    'INVALID_VALUE',
    `No texture preset has the id ${JSON.stringify(id)}. There are: ${known.join(', ')}.`,
    'project_edit set_settings makes one, with texturePresets.',
  );
}
