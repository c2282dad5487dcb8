import { relative, sep } from 'node:path';
import { type ActionInput, type ActionOutput, didYouMean, Refusal } from '@cocos-mcp/contract';
import { buildsOf } from '@cocos-mcp/game-runner';
import { Project } from '@cocos-mcp/project-model';
import { buildOptions, groupOf, moduleBytes, Placement, unusedModules } from '@cocos-mcp/project-model/size';
import { distinct, shortList, sumOf } from '../lists';
import { pageOf } from '../paging';
import { activeModules } from '../settings/modules';
import type { Contents } from './contents';
import { Findings } from './findings';
import { builtContents } from './from-build';
import { estimatedContents } from './from-source';

type Input = Omit<ActionInput<'project_query.size'>, 'projectId'>;
type Size = ActionOutput<'project_query.size'>;

const MIB = 1024 * 1024;
/** As Creator 3.8's manual gives them. */
const LIMITS: Record<string, { mainPackage: number; whole: number }> = {
  wechatgame: { mainPackage: 4 * MIB, whole: 30 * MIB },
  'bytedance-mini-game': { mainPackage: 4 * MIB, whole: 20 * MIB },
};
const NEAR = 0.75;
const LISTED = 10;
const MAX_BUNDLES = 100;

function problemsOf(
  { platform, bytes, mainPackage, bundles }: Contents,
  { repeated, identical, dependencies }: Pick<Required<Size>, 'repeated' | 'identical' | 'dependencies'>,
): Size['problems'] {
  const limits = LIMITS[platform];
  const remote = sumOf(bundles.map((bundle) => (bundle.place === 'remote' ? bundle.bytes : 0)));
  const over = (what: string, size: number, limit: number = size, cure: string): Size['problems'] =>
    size > limit
      ? [{ kind: 'over_limit', message: `${what} is ${size - limit} bytes over ${limit}.`, cure }]
      : [];
  const config =
    'Make folders bundles, with a bundleConfigID whose entry in set_settings bundleConfigs has miniGame';
  const waste = (list: { bytes: number }[]): number => sumOf(list.map((entry) => entry.bytes));
  return [
    ...over('The main package', mainPackage, limits?.mainPackage, `${config} "subpackage" or "remote".`),
    ...over('The game', bytes - remote, limits?.whole, `${config} "remote".`),
    ...dependencies
      .filter(
        ({ bundle, needs }) =>
          /^(main|start-scene)$/.test(bundle) && !/^(resources|start-scene)$/.test(needs),
      )
      .slice(0, LISTED)
      .map(({ bundle, needs, asset, usedBy }) => ({
        kind: 'early_dependency' as const,
        message: `${usedBy ?? bundle} needs ${asset} from the bundle ${needs}, which the game does not load by itself.`,
        cure: `Load ${needs} before that scene, or give it a priority below 7.`,
      })),
    ...(repeated.length === 0
      ? []
      : [
          {
            kind: 'repeated' as const,
            message: `${repeated.length} file(s) are in several bundles, for ${waste(repeated)} more bytes.`,
            cure: 'Move them to a bundle of a higher priority, and load that one first.',
          },
        ]),
    ...(identical.length === 0
      ? []
      : [
          {
            kind: 'identical' as const,
            message: `${identical.length} file(s) have copies, for ${waste(identical)} more bytes.`,
            cure: 'Point the references at one with project_edit repair asset. Delete the others, unless a script loads them by name.',
          },
        ]),
  ];
}

export function sizeOf(
  project: Project,
  { from = 'source', bundle: only, cursor: given, ...input }: Input,
): Size {
  const build = buildsOf(project).find(
    (each) => (from === 'build' || !each.damage) && each.platform === (input.platform ?? each.platform),
  );
  const options = buildOptions(project.settings, input.platform ?? build?.platform);
  const { platform } = options;
  if (from === 'build' && !build)
    throw new Refusal(
      'ASSET_NOT_FOUND',
      `There is no build of ${platform} under build/.`,
      'Leave from out to get estimates.',
    );
  const placement = new Placement(project, options);
  const measured = from === 'build' ? build : undefined;
  const contents = measured
    ? builtContents(project, measured)
    : estimatedContents(project, placement, platform);
  const findings = new Findings(project, placement, contents);
  const names = contents.bundles.map(({ name }) => name);
  if (only !== undefined && !names.includes(only))
    throw new Refusal(
      'INVALID_ARGUMENT',
      `There is no bundle ${JSON.stringify(only)}.${didYouMean(only, names)}`,
    );
  const files = findings.files();
  const folder = build && relative(project.root, build.folder).replaceAll(sep, '/');
  const bundles = contents.bundles
    .filter(({ name }) => name === (only ?? name))
    .sort((a, b) => b.bytes - a.bytes)
    .map(({ name, bytes, place, scripts }) => ({
      name,
      bytes,
      place: place === 'local' ? undefined : place,
      scripts: scripts || undefined,
      files: files.filter(({ bundle }) => bundle === name).length || undefined,
    }));
  const head = {
    platform,
    ...(measured ? { build: folder } : { estimated: true }),
    bytes: contents.bytes,
    bundles,
  };
  if (only !== undefined) {
    const own = files.filter(({ bundle }) => bundle === only);
    const { entries, cursor } = pageOf(own, given, (file) => ({ ...file, bundle: undefined }));
    return { ...head, largest: entries, repeated: [], problems: [], cursor };
  }
  const packed = [...placement.packed.values()].flat().flatMap(({ parent }) => parent ?? []);
  const shipped = [...placement.bundles.flatMap(({ assets }) => [...assets.keys()]), ...packed];
  const gaps = distinct([
    ...shipped.flatMap((asset) => placement.built(asset).unknown ?? []),
    ...project.assets.unimported().map((url) => `${url} has no meta yet.`),
    ...placement.bundles.flatMap(({ name, folder }) =>
      String(folder?.userData.bundleFilterConfig ?? '') ? `The asset filter of ${name} is not applied.` : [],
    ),
  ]);
  const modules = activeModules(project.settings.stored('engine'));
  const unused = gaps.length > 0 ? [] : unusedModules(project, placement, modules);
  const saved = sumOf(unused.flatMap((module) => Object.values(moduleBytes(module, platform))));
  const [repeated, identical, dependencies] = [
    findings.repeated(),
    findings.identical(),
    findings.dependencies(),
  ];
  const problems = problemsOf(contents, { repeated, identical, dependencies });
  const share = contents.mainPackage / (LIMITS[platform]?.mainPackage ?? Number.POSITIVE_INFINITY);
  if (!measured && share > NEAR && share <= 1) {
    const message = 'The main package may be over its limit, as an estimate can be a quarter too low.';
    problems.unshift({ kind: 'near_limit', message, cure: 'Build, and measure the build.' });
  }
  if (unused.length > 0) {
    problems.push({
      kind: 'unused_module',
      message: `No script or shipped asset names ${unused.join(', ')}.${saved ? ` They take about ${saved} bytes.` : ''}`,
      cure: 'Unless an npm package or a bundle of another project needs them, switch them off with set_settings modules.',
    });
  }
  const some = <Entry>(list: Entry[]): Entry[] | undefined =>
    list.length > 0 ? list.slice(0, LISTED) : undefined;
  return {
    ...head,
    bundles: bundles.slice(0, MAX_BUNDLES),
    outsideBundles: contents.bytes - sumOf(bundles.map(({ bytes }) => bytes)),
    mainPackage:
      groupOf(platform) === 'miniGame'
        ? { bytes: contents.mainPackage, limit: LIMITS[platform]?.mainPackage }
        : undefined,
    largest: files.slice(0, LISTED),
    repeated: some(repeated) ?? [],
    identical: some(identical),
    dependencies: some(dependencies),
    atlases: some(findings.atlases()),
    problems,
    notChecked: shortList(
      gaps.length > 0 ? ['Engine modules, as the following may use any.', ...gaps] : [],
      LISTED,
    ),
    next:
      folder && !measured ? `"from":"build" gives the real bytes of ${folder}, as it was built.` : undefined,
  };
}

/** Of a project's files as they are on disk. */
export function sizeOfFolder(root: string, input: Input): Size {
  return sizeOf(new Project(root), input);
}
