import { posix } from 'node:path';
import { bundleNameOf } from '../assets/bundles';
import { withSubAssets } from '../assets/metas';
import { foldName, isUnder } from '../assets/paths';
import { isFolder, RESOURCES_URL } from '../kinds/folder';
import type { Asset } from '../kinds/kind';
import { kindOf } from '../kinds/registry';
import { append, memoized } from '../maps';
import type { Problem } from '../problem';
import type { Project } from '../project/project';
import { loadPath } from '../references/load-paths';
import { primitiveOf } from '../scripts/constants';
import { exportedClass } from '../scripts/engine-values';
import type { NamedCall } from '../scripts/named-calls';
import { oncePerCheck, type ScriptInput } from './rule';

type Found = Problem<'broken_name'>;
type Miss = Pick<Found, 'message' | 'cure' | 'warning'> | undefined;

interface Contents {
  byPath: Map<string, Asset[]>;
  /** The paths of files whose class and parts are not known until Creator has imported them. */
  unknown: string[];
}

function contentsOf({ assets }: Project, folder: string): Contents {
  const byPath = new Map<string, Asset[]>();
  const stemOf = (url: string): string => url.slice(folder.length + 1).replace(/\.[^./]*$/, '');
  const unknown = assets.withoutUsableMeta().flatMap(({ url }) => (isUnder(url, folder) ? stemOf(url) : []));
  for (const file of [...assets.all(), ...assets.linked()]) {
    if (isFolder(file) || !isUnder(file.url, folder)) continue;
    for (const asset of withSubAssets(file)) append(byPath, loadPath(asset, folder), asset);
    const { needsCreator, needs, packs, type } = kindOf(file);
    const mayHaveParts =
      packs || ((needsCreator || needs) && /^cc\.(Asset|ImageAsset|SpriteAtlas)$/.test(type));
    if (mayHaveParts && file.subAssets.length === 0) unknown.push(stemOf(file.url));
  }
  return { byPath, unknown };
}

const bundlesOf = oncePerCheck(({ project }) => {
  const folders = [...project.assets.all(), ...project.assets.linked()].filter(isFolder);
  const names = new Map(
    folders.flatMap((folder) => (bundleNameOf(folder) ? [[folder.url, bundleNameOf(folder)] as const] : [])),
  );
  return { names, contents: memoized((folder: string) => contentsOf(project, folder)) };
});

/** The text of an argument. For `'ui/' + name` it is the start alone. */
export function textOf(
  { scripts, url }: ScriptInput,
  { name }: NamedCall,
): { text: string; open?: true } | undefined {
  const whole = primitiveOf(scripts.constantOf(url, name));
  if (typeof whole === 'string') return whole === '' ? undefined : { text: whole };
  let first = name;
  while (first.type === 'BinaryExpression' && first.operator === '+') first = first.left;
  const text =
    first.type === 'TemplateLiteral'
      ? first.quasis[0]?.value.cooked
      : first.type === 'StringLiteral' && first.value;
  return text ? { text, open: true } : undefined;
}

/** Paths and bundles that a script asks for and that are not there. */
export function loadNames(script: ScriptInput): Found[] {
  return script.code.calls.flatMap((call) => {
    const name = call.asks === 'scene' || call.asks === 'node' ? undefined : textOf(script, call);
    if (!name) return [];
    const miss =
      call.asks === 'bundle'
        ? !name.open && missingBundle(script, name.text)
        : missingPath(script, call, name);
    return miss ? { kind: 'broken_name', line: call.line, ...miss } : [];
  });
}

function missingBundle(script: ScriptInput, name: string): Miss {
  const known = ['main', 'internal', 'start-scene', ...bundlesOf(script).names.values()];
  if (name.includes('/') || known.includes(name)) return undefined;
  // It may come from another project.
  return {
    message: `No bundle is named ${JSON.stringify(name)}.`,
    warning: true,
    cure: 'Correct the name, or make its folder a bundle.',
  };
}

function missingPath(
  script: ScriptInput,
  call: NamedCall,
  { text, open }: { text: string; open?: true },
): Miss {
  const { names, contents } = bundlesOf(script);
  const all = (call.asks === 'path' ? [RESOURCES_URL] : [...names.keys()]).map(contents);
  const [path, place] = [text.replace(/^\.?\//, ''), call.asks === 'path' ? 'resources' : 'any bundle'];
  const paths = (): string[] => all.flatMap(({ byPath, unknown }) => [...byPath.keys(), ...unknown]);
  if (open || call.isFolder) {
    const starts = (other: string): boolean =>
      open ? other.startsWith(path) : isUnder(other, path.replace(/\/$/, ''));
    if (
      path === '' ||
      paths().some(starts) ||
      all.some(({ unknown }) => unknown.some((file) => isUnder(path, file)))
    )
      return undefined;
    return { message: `No path in ${place} starts with ${JSON.stringify(text)}.`, warning: true };
  }
  if (all.some(({ unknown }) => unknown.some((file) => isUnder(path, file)))) return undefined;
  const type = call.type && script.scripts.constantOf(script.url, call.type);
  const wanted = type?.kind === 'engine' ? exportedClass(type.path)?.id : undefined;
  const fits = (asset: Asset): boolean => !wanted || script.project.classes.isA(asset.type, wanted);
  const at = (each: string): Asset[] => all.flatMap(({ byPath }) => byPath.get(each) ?? []);
  if (at(path).some(fits)) return undefined;
  const bare = foldName(path.replace(/^resources\/|\.\w+$/g, ''));
  const isLike = (other: string): boolean =>
    [other, posix.dirname(other)].some((each) =>
      isUnder(posix.basename(foldName(each)), posix.basename(bare)),
    );
  const near = paths().filter((other) => isLike(other) && at(other).some(fits));
  const best =
    near.find((other) => isUnder(foldName(other), bare)) ?? (near.length === 1 ? near[0] : undefined);
  return {
    message: `No ${wanted?.replace(/^cc\./, '') ?? 'asset'} in ${place} has the path ${JSON.stringify(text)}.`,
    cure: best === undefined ? undefined : `Load ${JSON.stringify(best)}.`,
    warning: call.asks === 'bundlePath' || undefined,
  };
}
